/** Which release this is, and which releases of its libraries it needs. */
@NullMarked
package dev.behaviorlock.api.release;

import org.jspecify.annotations.NullMarked;
