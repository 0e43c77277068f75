package dev.behaviorlock.npm.review;

import dev.behaviorlock.api.Notice;
import dev.behaviorlock.api.NoticeKind;
import dev.behaviorlock.api.io.Sha256;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.common.files.AtomicFile;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.engine.run.Deadline;
import dev.behaviorlock.npm.lockfile.LockEntry;
import dev.behaviorlock.npm.lockfile.Lockfile;
import dev.behaviorlock.npm.observe.PackageSession;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reviews one project: in the sandbox, in the sandbox while keeping the evidence, or from such evidence. */
public record ProjectReview(
        PackageSession session, Deadline deadline, BiFunction<ProjectFiles, Lockfile, Predicate<LockEntry>> denials) {
    /** Reviews in the sandbox, and keeps the review if a directory is given. */
    public Report observe(ProjectFiles base, ProjectFiles head, @Nullable Path keep) {
        if (keep == null) {
            return review(base, head, new LiveObserver(session));
        }
        RecordingObserver recorder = new RecordingObserver(new LiveObserver(session), keep);
        Report report = review(base, head, recorder);
        recorder.finish(base, head, deadline);
        return report;
    }

    public Report replay(ProjectFiles base, ProjectFiles head, Path kept) {
        ReplayingObserver replayer =
                new ReplayingObserver(kept, session.settings().policy(), base, head);
        // The first release read nothing beside a lockfile, and its answers are for the trees that it made.
        boolean alone = replayer.generation() == ReviewGeneration.LOCKFILE_ONLY;
        Report report = new ProjectReview(session, Deadline.never(), denials)
                .review(alone ? base.alone() : base, alone ? head.alone() : head, replayer);
        replayer.requireSamePhases(kept);
        return report;
    }

    /** Prepares a new or empty directory for the kept reviews of several lockfiles, and lists which is where. */
    public static void keepSeveral(Path keep, List<String> lockfiles) {
        RecordingObserver.requireEmpty(keep);
        Map<String, String> places = new TreeMap<>();
        lockfiles.forEach(
                path -> places.put(path, String.valueOf(placeOf(keep, path).getFileName())));
        AtomicFile.writePrivate(keep.resolve("lockfiles.json"), Json.write(places));
    }

    /** Returns where one of several lockfiles has its kept review. Its path is the head's to choose, so it is no file name. */
    public static Path placeOf(Path kept, String lockfile) {
        return kept.resolve(Sha256.ofFields(List.of(lockfile)).hex().substring(0, 32));
    }

    /** Observes every dependency as if it were new. */
    public Report wholeProject(ProjectFiles project) {
        return observe(ProjectFiles.absent(project.label(), project.lockfile()), project, null);
    }

    /** npm 11 installs from npm-shrinkwrap.json and npm 12 from package-lock.json, so where they differ both count. */
    private Report review(ProjectFiles base, ProjectFiles head, Observer observer) {
        Report first = reviewOne(base, head, observer);
        if (base.twin().isEmpty() && head.twin().isEmpty()) {
            return first;
        }
        Report second = reviewOne(base.twin().orElse(base), head.twin().orElse(head), observer);
        List<Notice> notes = new ArrayList<>(both(first.notes(), second.notes()));
        notes.add(NoticeKind.SHRINKWRAP_AND_LOCKFILE.of());
        return first.toBuilder()
                .comparisons(both(first.comparisons(), second.comparisons()))
                .packages(both(first.packages(), second.packages()))
                .publications(both(first.publications(), second.publications()))
                .notes(notes)
                .build();
    }

    private static <T> List<T> both(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).distinct().toList();
    }

    private Report reviewOne(ProjectFiles base, ProjectFiles head, Observer observer) {
        Lockfile before = base.read(session::isRegistryAddress);
        Lockfile after = head.read(session::isRegistryAddress);
        DeniedScripts denied = new DeniedScripts(denials.apply(base, before), denials.apply(head, after));
        return new LockfileReview(session, observer, deadline).of(before, after, denied);
    }
}
