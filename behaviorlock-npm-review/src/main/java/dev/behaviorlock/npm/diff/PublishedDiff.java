package dev.behaviorlock.npm.diff;

import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.engine.run.Deadline;
import dev.behaviorlock.npm.install.InstalledTree;
import dev.behaviorlock.npm.install.PackageRequest;
import dev.behaviorlock.npm.observe.PackageSession;
import dev.behaviorlock.npm.registry.RegistryException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Compares a package that is about to be published with its latest release. */
public final class PublishedDiff {
    public static Report run(PackageSession session, PackageRequest local, @Nullable Path keep) {
        Deadline deadline = session.engine().deadline();
        Sides sides = Deadline.unlessReached(() -> deadline.interrupting(() -> fetch(session, local)))
                .orElse(null);
        if (sides == null) {
            return PairDiff.notFetched(null, local, deadline);
        }
        Report report = PairDiff.run(session, sides.latest(), local, keep);
        return PackedFiles.addTo(report, sides.released(), sides.next(), session.comparer());
    }

    private record Sides(
            @Nullable PackageRequest latest, @Nullable InstalledTree released, InstalledTree next) {}

    private static Sides fetch(PackageSession session, PackageRequest local) {
        InstalledTree next = session.source().inspect(local);
        String name = next.subjectPackage().name();
        PackageRequest latest;
        try {
            latest = new PackageRequest.Published(name, session.source().latest(name));
        } catch (RegistryException e) {
            if (e.isNotFound()) {
                return new Sides(null, null, next);
            }
            throw e;
        }
        return new Sides(latest, session.source().inspect(latest), next);
    }
}
