/** Names that stay the same from run to run, and the accesses that are only a runtime at work. */
@NullMarked
package dev.behaviorlock.trace.fold;

import org.jspecify.annotations.NullMarked;
