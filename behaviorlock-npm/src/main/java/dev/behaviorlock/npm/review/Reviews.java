package dev.behaviorlock.npm.review;

import dev.behaviorlock.api.hash.Sha256;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.common.files.AtomicFile;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.engine.run.Engine;
import dev.behaviorlock.npm.lockfile.Lockfile;
import dev.behaviorlock.npm.observe.PackageSession;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The ways to review: with the sandbox, with the sandbox and a record, and from such a record. */
public final class Reviews {
    private final PackageSession session;

    private final Deadline deadline;

    public Reviews(PackageSession session, Deadline deadline) {
        this.deadline = deadline;
        this.session = session;
    }

    /** Reviews in the sandbox, and keeps the review if a directory is given. */
    public Report observe(ProjectFiles base, ProjectFiles head, @Nullable Path keep) {
        Lockfile before = read(base);
        Lockfile after = read(head);
        if (keep == null) {
            return new Review(session, new LiveObserver(session), deadline).of(before, after);
        }
        Recorder recorder = new Recorder(new LiveObserver(session), Engine.store(), keep);
        Report report = new Review(session, recorder, deadline).of(before, after);
        recorder.finish(base, head, deadline);
        return report;
    }

    public Report replay(ProjectFiles base, ProjectFiles head, Path kept) {
        Replayer replayer =
                new Replayer(kept, Engine.store(), session.settings().policy(), base, head);
        return new Review(session, replayer, Deadline.never()).of(read(base), read(head));
    }

    /** Prepares a new or empty directory for the kept reviews of several lockfiles, and lists which is where. */
    public static void keepSeveral(Path keep, List<String> lockfiles) {
        Recorder.requireEmpty(keep);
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
        return new Review(session, new LiveObserver(session), deadline)
                .of(Lockfile.empty(project.lockfile()), read(project));
    }

    private Lockfile read(ProjectFiles files) {
        return files.read(session::isRegistryAddress);
    }
}
