package dev.behaviorlock.npm.review;

import dev.behaviorlock.npm.lockfile.LockEntry;
import dev.behaviorlock.npm.lockfile.LockNode;
import dev.behaviorlock.npm.tree.Platforms;

/** The Linux that packages are installed for: its processor as {@code uname -m} names it, and its C library. */
record InstallPlatform(String machine, String libc) {
    boolean isIn(Platforms platforms) {
        return platforms.allow(machine, libc);
    }

    /** Whether an install here downloads it from the registry, as far as the lockfile says. */
    boolean fetches(LockNode node) {
        return node.entry().isFromRegistry() && !leavesOut(node.entry());
    }

    /** Whether the lockfile alone shows that the package manager does not install this here. */
    boolean leavesOut(LockEntry entry) {
        return entry.optional() && !isIn(entry.platforms());
    }
}
