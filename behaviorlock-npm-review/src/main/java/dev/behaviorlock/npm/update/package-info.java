/** Which lockfiles a change touches, and which lockfile of the base each one continues. */
@NullMarked
package dev.behaviorlock.npm.update;

import org.jspecify.annotations.NullMarked;
