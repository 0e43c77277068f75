/** Dependency resolution by npm inside the sandbox, behind a relay. */
@NullMarked
package dev.behaviorlock.npm.resolve;

import org.jspecify.annotations.NullMarked;
