/** Compares many pairs, and records each in a file from which the batch can resume. */
@NullMarked
package dev.behaviorlock.npm.batch;

import org.jspecify.annotations.NullMarked;
