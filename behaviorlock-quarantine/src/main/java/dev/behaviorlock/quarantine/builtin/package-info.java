/** The operations that ship with BehaviorLock. They use nothing that an embedder's operation could not. */
@NullMarked
package dev.behaviorlock.quarantine.builtin;

import org.jspecify.annotations.NullMarked;
