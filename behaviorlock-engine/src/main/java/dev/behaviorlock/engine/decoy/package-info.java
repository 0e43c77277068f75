/** Fresh values that look like secrets and are none. */
@NullMarked
package dev.behaviorlock.engine.decoy;

import org.jspecify.annotations.NullMarked;
