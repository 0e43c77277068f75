package dev.behaviorlock.npm.review;

import dev.behaviorlock.npm.lockfile.LockEntry;
import dev.behaviorlock.npm.tree.Platforms;

/** The Linux that packages are installed for: its processor as {@code uname -m} names it, and its C library. */
record InstallPlatform(String machine, String libc) {
    boolean isIn(Platforms platforms) {
        return platforms.allow(machine, libc);
    }

    /** Whether the lockfile alone shows that the package manager does not install this here. */
    boolean leavesOut(LockEntry entry) {
        return entry.optional() && !isIn(entry.platforms());
    }
}
