/** Many pairs, one JSON line each. */
@NullMarked
package dev.behaviorlock.npm.batch;

import org.jspecify.annotations.NullMarked;
