package dev.behaviorlock.npm.diff;

import dev.behaviorlock.api.report.Report;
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
        InstalledTree next = session.source().inspect(local);
        PackageRequest released = latestIfAny(session, next.subjectPackage().name());
        return PackedFiles.addTo(
                PairDiff.run(session, released, local, keep),
                released == null ? null : session.source().inspect(released),
                next,
                session.comparer());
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
