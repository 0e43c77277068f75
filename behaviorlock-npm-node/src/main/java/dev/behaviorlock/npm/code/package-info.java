/** The code diff: which files, functions and statements differ between two versions. See docs/exercise.md. */
@NullMarked
package dev.behaviorlock.npm.code;

import org.jspecify.annotations.NullMarked;
