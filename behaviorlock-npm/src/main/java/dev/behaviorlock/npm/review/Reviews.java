package dev.behaviorlock.npm.review;

import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.engine.run.Engine;
import dev.behaviorlock.npm.lockfile.Lockfile;
import dev.behaviorlock.npm.observe.PackageSession;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The ways to review: with the sandbox, with the sandbox and a record, and from such a record. */
public final class Reviews {
    private final PackageSession session;

    public Reviews(PackageSession session) {
        this.session = session;
    }

    /** Reviews in the sandbox, and keeps the review if a directory is given. */
    public Report observe(ProjectFiles base, ProjectFiles head, @Nullable Path keep) {
        Lockfile before = read(base);
        Lockfile after = read(head);
        if (keep == null) {
            return new Review(session, new LiveObserver(session)).of(before, after);
        }
        Recorder recorder = new Recorder(new LiveObserver(session), Engine.store(), keep);
        Report report = new Review(session, recorder).of(before, after);
        recorder.finish(base, head);
        return report;
    }

    public Report replay(ProjectFiles base, ProjectFiles head, Path kept) {
        Replayer replayer =
                new Replayer(kept, Engine.store(), session.settings().policy(), base, head);
        return new Review(session, replayer).of(read(base), read(head));
    }

    /** Observes every dependency as if it were new. */
    public Report wholeProject(ProjectFiles project) {
        return new Review(session, new LiveObserver(session)).of(Lockfile.empty(project.lockfile()), read(project));
    }

    private Lockfile read(ProjectFiles files) {
        return files.read(session.config()::isRegistryAddress);
    }
}
