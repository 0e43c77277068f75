/** Which release this is. */
@NullMarked
package dev.behaviorlock.api.release;

import org.jspecify.annotations.NullMarked;
