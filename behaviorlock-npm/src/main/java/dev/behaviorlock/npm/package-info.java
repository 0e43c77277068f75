/** Observing npm packages. Start at {@link dev.behaviorlock.npm.BehaviorLock}. */
@NullMarked
package dev.behaviorlock.npm;

import org.jspecify.annotations.NullMarked;
