/** What npm would run for a tree, as steps for the sandbox. */
@NullMarked
package dev.behaviorlock.npm.plan;

import org.jspecify.annotations.NullMarked;
