package dev.behaviorlock.npm.lockfile;

import dev.behaviorlock.npm.tree.LockedPackage;

/**
 * A lockfile's word that a package comes inside another's tarball.
 *
 * @param path its directory within the holder
 */
public record BundleClaim(LockedPackage holder, String path, LockEntry bundled) {}
