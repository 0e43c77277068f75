/** The code diff: which files, functions and statements differ between two versions. See docs/code-diff.md. */
@NullMarked
package dev.behaviorlock.npm.code;

import org.jspecify.annotations.NullMarked;
