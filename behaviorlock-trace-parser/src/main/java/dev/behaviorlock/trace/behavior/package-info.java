/** From system calls, manifests and the sinkhole's log to behaviors. */
@NullMarked
package dev.behaviorlock.trace.behavior;

import org.jspecify.annotations.NullMarked;
