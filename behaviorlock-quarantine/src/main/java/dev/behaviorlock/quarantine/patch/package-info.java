/** Parses git's patches strictly and applies them exactly. Text here is ISO 8859-1: one character for each byte. */
@NullMarked
package dev.behaviorlock.quarantine.patch;

import org.jspecify.annotations.NullMarked;
