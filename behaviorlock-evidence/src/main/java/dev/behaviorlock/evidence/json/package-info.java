/** Strict, bounded JSON without data binding, shared by the modules of BehaviorLock. */
@NullMarked
package dev.behaviorlock.evidence.json;

import org.jspecify.annotations.NullMarked;
