/** Package tarballs: reading them as npm does, packing directories, and keeping both verified. */
@NullMarked
package dev.behaviorlock.npm.tarball;

import org.jspecify.annotations.NullMarked;
