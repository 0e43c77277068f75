/** Exact trees: read from git's objects or a directory, and written out again for a sandbox. */
@NullMarked
package dev.behaviorlock.quarantine.source;

import org.jspecify.annotations.NullMarked;
