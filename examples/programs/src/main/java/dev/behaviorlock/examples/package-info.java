/** Short programs that embed BehaviorLock. */
@NullMarked
package dev.behaviorlock.examples;

import org.jspecify.annotations.NullMarked;
