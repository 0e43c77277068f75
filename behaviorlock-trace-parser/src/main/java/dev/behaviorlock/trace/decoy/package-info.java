/**
 * Finds decoy values in bytes and in text, however they were encoded. Shared with the engine's sinkhole.
 *
 * <p>Only letters and digits are compared, without case, so a value is also found when it is wrapped, or split across
 * DNS labels or arguments.
 */
@NullMarked
package dev.behaviorlock.trace.decoy;

import org.jspecify.annotations.NullMarked;
