/** Finds decoy values in bytes and in text, however they were encoded. Shared with the engine's sinkhole. */
@NullMarked
package dev.behaviorlock.trace.decoy;

import org.jspecify.annotations.NullMarked;
