/** Reads JSON, YAML and Yarn's own syntax into one tree that knows where each value was written, and edits such files in place. */
@NullMarked
package dev.behaviorlock.npm.syntax;

import org.jspecify.annotations.NullMarked;
