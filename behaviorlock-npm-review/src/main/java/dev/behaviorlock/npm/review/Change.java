package dev.behaviorlock.npm.review;

import dev.behaviorlock.api.report.ChangeStatus;
import dev.behaviorlock.api.report.PackageChange;
import dev.behaviorlock.api.report.Publication;
import dev.behaviorlock.npm.lockfile.LockEntry;
import dev.behaviorlock.npm.lockfile.LockNode;
import dev.behaviorlock.npm.tree.PackageNames;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One package of the head that differs from the base.
 *
 * @param before its nearest counterpart in the base, if it has one
 */
record Change(Kind kind, @Nullable LockNode before, LockNode after) {
    enum Kind {
        /** The base lacks this version, or did not install it here. */
        VERSION,
        /** The base has this version with another digest. */
        BYTES,
        /** It is the package manager that package.json asks for, and the base asks for another. */
        PACKAGE_MANAGER,
        /** The bytes are the same, and the project patches them otherwise. */
        PATCH,
        /** The bytes are the same, and something that it depends on, however indirectly, is not. */
        DEPENDENCIES
    }

    /** Starts its row in the report. */
    PackageChange.Builder row(ChangeStatus status) {
        return PackageChange.builder()
                .name(after.entry().name())
                .from(Optional.ofNullable(before).map(Change::version))
                .to(version(after))
                .status(status);
    }

    /** Returns a package's version, or its address if it has none. */
    static String version(LockNode node) {
        return node.entry().version().isEmpty()
                ? node.entry().address()
                : node.entry().version();
    }

    /** Returns nothing unless one version of a registry's package took the place of another. */
    Optional<Publication> unknownPublication() {
        LockEntry now = after.entry();
        return Optional.ofNullable(before)
                .map(LockNode::entry)
                .filter(old -> old.isFromRegistry() && now.isFromRegistry() && PackageNames.isName(now.name()))
                .filter(old -> old.name().equals(now.name()) && !old.version().equals(now.version()))
                .map(old -> Publication.unknown(now.name(), old.version(), now.version()));
    }

    /** Returns whether the package's own code is not the base's. */
    boolean hasNewBytes() {
        return kind != Kind.PATCH && kind != Kind.DEPENDENCIES;
    }
}
