package dev.behaviorlock.npm.review;

import dev.behaviorlock.npm.tree.LockedPackage;

/**
 * The other version of an update, for a phase that aims at the code which differs between the two.
 *
 * @param isNewer true when the version that is observed is the old one
 */
record Counterpart(LockedPackage locked, boolean isNewer) {}
