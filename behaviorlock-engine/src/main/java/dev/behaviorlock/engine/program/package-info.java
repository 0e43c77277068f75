/** The workload of a program that a caller brings, whatever its ecosystem. */
@NullMarked
package dev.behaviorlock.engine.program;

import org.jspecify.annotations.NullMarked;
