/** From bytes to system calls. Text here has one character for each byte, so that any file name survives. */
@NullMarked
package dev.behaviorlock.trace.syntax;

import org.jspecify.annotations.NullMarked;
