package dev.behaviorlock.npm.review;

import dev.behaviorlock.api.Notice;
import dev.behaviorlock.api.NoticeKind;
import dev.behaviorlock.api.hash.Sha256;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.common.files.AtomicFile;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.engine.run.Engine;
import dev.behaviorlock.npm.lockfile.Lockfile;
import dev.behaviorlock.npm.observe.PackageSession;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reviews one project: in the sandbox, in the sandbox while keeping the evidence, or from such evidence. */
public final class ProjectReview {
    private final PackageSession session;

    private final Deadline deadline;

    public ProjectReview(PackageSession session, Deadline deadline) {
        this.deadline = deadline;
        this.session = session;
    }

    /** Reviews in the sandbox, and keeps the review if a directory is given. */
    public Report observe(ProjectFiles base, ProjectFiles head, @Nullable Path keep) {
        List<Sides> sides = sides(base, head);
        if (keep == null) {
            return review(sides, new LiveObserver(session), deadline);
        }
        RecordingObserver recorder = new RecordingObserver(new LiveObserver(session), Engine.store(), keep);
        Report report = review(sides, recorder, deadline);
        recorder.finish(base, head, deadline);
        return report;
    }

    public Report replay(ProjectFiles base, ProjectFiles head, Path kept) {
        ReplayingObserver replayer =
                new ReplayingObserver(kept, Engine.store(), session.settings().policy(), base, head);
        // The first release read nothing beside a lockfile, and its answers are for the trees that it made.
        List<Sides> sides = replayer.revision() == ReviewRevision.LOCKFILE_ONLY
                ? sides(base.alone(), head.alone())
                : sides(base, head);
        Report report = review(sides, replayer, Deadline.never());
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

    private record Sides(Lockfile base, Lockfile head) {}

    /** npm 11 installs from npm-shrinkwrap.json and npm 12 from package-lock.json, so where they differ both count. */
    private List<Sides> sides(ProjectFiles base, ProjectFiles head) {
        Sides named = new Sides(read(base), read(head));
        return base.twin().isEmpty() && head.twin().isEmpty()
                ? List.of(named)
                : List.of(
                        named,
                        new Sides(
                                read(base.twin().orElse(base)), read(head.twin().orElse(head))));
    }

    private Report review(List<Sides> sides, Observer observer, Deadline until) {
        LockfileReview review = new LockfileReview(session, observer, until);
        Report first = review.of(sides.get(0).base(), sides.get(0).head());
        if (sides.size() == 1) {
            return first;
        }
        Report second = review.of(sides.get(1).base(), sides.get(1).head());
        List<Notice> notes = new ArrayList<>(both(first.notes(), second.notes()));
        notes.add(NoticeKind.SHRINKWRAP_AND_LOCKFILE.of());
        return first.toBuilder()
                .comparisons(both(first.comparisons(), second.comparisons()))
                .packages(both(first.packages(), second.packages()))
                .notes(notes)
                .build();
    }

    private static <T> List<T> both(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).distinct().toList();
    }

    private Lockfile read(ProjectFiles files) {
        return files.read(session::isRegistryAddress);
    }
}
