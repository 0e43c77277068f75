/** Compares two versions of one package, with the dependencies that changed between them. */
@NullMarked
package dev.behaviorlock.npm.diff;

import org.jspecify.annotations.NullMarked;
