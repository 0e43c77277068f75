/** Bounded reads and atomic writes of files, shared by the modules of BehaviorLock. */
@NullMarked
package dev.behaviorlock.evidence.files;

import org.jspecify.annotations.NullMarked;
