package dev.behaviorlock.npm.review;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.api.report.Publication;
import dev.behaviorlock.common.files.AtomicFile;
import dev.behaviorlock.common.files.Directories;
import dev.behaviorlock.common.files.FileException;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.engine.run.Deadline;
import dev.behaviorlock.engine.run.Engine;
import dev.behaviorlock.engine.run.Observed;
import dev.behaviorlock.npm.tree.LockedPackage;
import dev.behaviorlock.npm.tree.LockedTree;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Passes questions on, and writes the answers as a {@link KeptReview}. */
final class RecordingObserver implements Observer {
    private final Observer observer;
    private final Path directory;
    private final Map<String, Object> tarballs = new ConcurrentHashMap<>();
    private final Map<String, Object> observations = new ConcurrentHashMap<>();
    private final List<Publication> publications = new ArrayList<>();

    /** Refuses a directory that holds anything, before any work is done and so that nothing is overwritten. */
    RecordingObserver(Observer observer, Path directory) {
        this.observer = observer;
        this.directory = directory;
        requireEmpty(directory);
    }

    static void requireEmpty(Path directory) {
        FileException.Work<List<Path>> entries = () -> Directories.list(Files.createDirectories(directory));
        if (!FileException.attempt("create", directory, entries).isEmpty()) {
            throw new BehaviorLockException(directory + " is not empty. Keep a review in a new or empty directory.");
        }
    }

    @Override
    public InstallPlatform host() {
        return observer.host();
    }

    @Override
    public Supplier<List<Publication>> publications(List<Publication> unknown, Deadline deadline) {
        Supplier<List<Publication>> pending = observer.publications(unknown, deadline);
        return () -> {
            List<Publication> known = pending.get();
            publications.addAll(known);
            return known;
        };
    }

    @Override
    public TarballFacts facts(LockedPackage locked) {
        return keep(tarballs, KeptReview.key(locked), () -> observer.facts(locked), facts -> facts);
    }

    @Override
    public Observed observe(LockedTree tree, Phase phase, @Nullable OtherVersion otherVersion) {
        String key = KeptReview.key(tree, phase, otherVersion);
        return keep(observations, key, () -> observer.observe(tree, phase, otherVersion), observation -> {
            Engine.store().copy(observation.stored(), KeptReview.profile(directory, key));
            return new KeptReview.KeptObservation(
                    observation.profile().subject().toString(), observation.cached());
        });
    }

    private static <T> T keep(Map<String, Object> answers, String key, Supplier<T> question, Function<T, Object> json) {
        try {
            T answer = question.get();
            answers.put(key, json.apply(answer));
            return answer;
        } catch (RuntimeException e) {
            answers.put(key, new KeptReview.KeptFailure(Scheduler.cause(e), Optional.of(Scheduler.reason(e))));
            throw e;
        }
    }

    /** Writes the index. Until then the directory is no kept review. */
    void finish(ProjectFiles base, ProjectFiles head, Deadline deadline) {
        KeptReview.Index index = new KeptReview.Index(
                KeptReview.KIND,
                KeptReview.VERSION,
                base.fingerprint(),
                head.fingerprint(),
                host(),
                false,
                new TreeMap<>(tarballs),
                new TreeMap<>(observations),
                publications,
                deadline.cause());
        AtomicFile.writePrivate(directory.resolve(KeptReview.INDEX), Json.write(index));
    }
}
