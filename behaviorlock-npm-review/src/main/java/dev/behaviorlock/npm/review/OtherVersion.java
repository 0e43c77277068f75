package dev.behaviorlock.npm.review;

import dev.behaviorlock.npm.exercise.Exercise;
import dev.behaviorlock.npm.exercise.Origins;
import dev.behaviorlock.npm.tree.LockedPackage;
import org.jspecify.annotations.Nullable;

/**
 * The other version of an update, for a phase that aims at the code which differs between the two.
 *
 * @param role that of the version which is observed
 * @param origins what the old version is asked to explain. They follow from the new one's run, so a kept review's key omits them
 */
record OtherVersion(
        LockedPackage locked, Exercise.Role role, @Nullable Origins origins) {}
