package dev.behaviorlock.npm.review;

import dev.behaviorlock.npm.exercise.Exercise;
import dev.behaviorlock.npm.tree.LockedPackage;

/**
 * The other version of an update, for a phase that aims at the code which differs between the two.
 *
 * @param role that of the version which is observed
 */
record OtherVersion(LockedPackage locked, Exercise.Role role) {}
