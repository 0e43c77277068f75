/** The exercise phase: what to load, start and call, as whom, and the driver that does it. */
@NullMarked
package dev.behaviorlock.npm.exercise;

import org.jspecify.annotations.NullMarked;
