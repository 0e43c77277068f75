/** The cache directory, and the observations that are kept in it. */
@NullMarked
package dev.behaviorlock.engine.cache;

import org.jspecify.annotations.NullMarked;
