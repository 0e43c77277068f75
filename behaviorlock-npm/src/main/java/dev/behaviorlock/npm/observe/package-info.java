/** Observing trees, with a cache of their evidence. */
@NullMarked
package dev.behaviorlock.npm.observe;

import org.jspecify.annotations.NullMarked;
