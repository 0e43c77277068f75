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
    private PublishedDiff() {}

    public static Report run(PackageSession session, PackageRequest local, @Nullable Path keep) {
        Deadline deadline = session.engine().deadline();
        Sides sides = Deadline.unlessReached(() -> deadline.interrupting(() -> fetch(session, local)))
                .orElse(null);
        return sides == null
                ? PairDiff.notFetched(null, local, deadline)
                : PackedFiles.addTo(
                        PairDiff.run(session, sides.latest(), local, keep),
                        sides.released(),
                        sides.next(),
                        session.comparer());
    }

    private record Sides(
            @Nullable PackageRequest latest, @Nullable InstalledTree released, InstalledTree next) {}

    private static Sides fetch(PackageSession session, PackageRequest local) {
        InstalledTree next = session.source().inspect(local);
        PackageRequest latest = latestIfAny(session, next.subjectPackage().name());
        return new Sides(latest, latest == null ? null : session.source().inspect(latest), next);
    }

    private static @Nullable PackageRequest latestIfAny(PackageSession session, String name) {
        try {
            return new PackageRequest.Published(name, session.source().latest(name));
        } catch (RegistryException e) {
            if (e.isNotFound()) {
                return null;
            }
            throw e;
        }
    }
}
