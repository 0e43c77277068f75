/** The phases in which a package can be observed. */
@NullMarked
package dev.behaviorlock.api.phase;

import org.jspecify.annotations.NullMarked;
