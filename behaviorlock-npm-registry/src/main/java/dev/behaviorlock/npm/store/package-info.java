/** The download cache on disk. */
@NullMarked
package dev.behaviorlock.npm.store;

import org.jspecify.annotations.NullMarked;
