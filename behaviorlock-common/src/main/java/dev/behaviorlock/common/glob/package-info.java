/** Path patterns as git and npm write them. No pattern takes exponential time, so untrusted ones may be matched. */
@NullMarked
package dev.behaviorlock.common.glob;

import org.jspecify.annotations.NullMarked;
