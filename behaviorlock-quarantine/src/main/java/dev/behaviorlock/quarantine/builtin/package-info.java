/** The operations that ship with BehaviorLock. They reach a sandbox only as an embedder's operation does. */
@NullMarked
package dev.behaviorlock.quarantine.builtin;

import org.jspecify.annotations.NullMarked;
