/** The JSON form of the vocabulary, shared by the modules of BehaviorLock. */
@NullMarked
package dev.behaviorlock.evidence.codec;

import org.jspecify.annotations.NullMarked;
