/** Package tarballs: reading them as npm does, packing directories, and the download cache. */
@NullMarked
package dev.behaviorlock.npm.tarball;

import org.jspecify.annotations.NullMarked;
