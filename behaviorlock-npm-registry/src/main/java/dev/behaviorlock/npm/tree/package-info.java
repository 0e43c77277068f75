/** Dependency trees as npm lays them out. */
@NullMarked
package dev.behaviorlock.npm.tree;

import org.jspecify.annotations.NullMarked;
