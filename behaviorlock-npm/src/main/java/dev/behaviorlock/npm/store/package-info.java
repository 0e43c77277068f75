/** The download cache on disk, and work that concurrent callers share. */
@NullMarked
package dev.behaviorlock.npm.store;

import org.jspecify.annotations.NullMarked;
