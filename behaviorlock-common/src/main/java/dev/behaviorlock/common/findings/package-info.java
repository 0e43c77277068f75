/** Findings in the units that a reader and a lock count. */
@NullMarked
package dev.behaviorlock.common.findings;

import org.jspecify.annotations.NullMarked;
