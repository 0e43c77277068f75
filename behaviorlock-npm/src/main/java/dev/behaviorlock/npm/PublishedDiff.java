package dev.behaviorlock.npm;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.npm.install.InstalledTree;
import dev.behaviorlock.npm.observe.PackageSession;
import dev.behaviorlock.npm.publish.PackedFiles;
import dev.behaviorlock.npm.registry.RegistryException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Compares a package that is about to be published with its latest release. */
final class PublishedDiff {
    private PublishedDiff() {}

    static Report run(PackageSession session, PackageRef local, @Nullable Path keep) {
        if (local.path().isEmpty()) {
            throw new BehaviorLockException(
                    local + " is published already. Give the directory or the .tgz that you are about to publish.");
        }
        InstalledTree next = session.source().inspect(local.request());
        PackageRef released = latestIfAny(session, next.subjectPackage().name());
        return PackedFiles.addTo(
                PairDiff.run(session, released, local, keep),
                released == null ? null : session.source().inspect(released.request()),
                next,
                session.comparer());
    }

    private static @Nullable PackageRef latestIfAny(PackageSession session, String name) {
        try {
            return PackageRef.registry(name, session.source().latest(name));
        } catch (RegistryException e) {
            if (e.isNotFound()) {
                return null;
            }
            throw e;
        }
    }
}
