/** Digests, and the failures that every module shares. */
@NullMarked
package dev.behaviorlock.api;

import org.jspecify.annotations.NullMarked;
