/** The evidence about a package's source: its code diff, the notes that our helpers leave in the trace, and excerpts. */
@NullMarked
package dev.behaviorlock.trace.code;

import org.jspecify.annotations.NullMarked;
