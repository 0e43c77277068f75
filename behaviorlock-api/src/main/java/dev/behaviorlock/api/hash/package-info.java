/** The ways in which our modules come by a digest. */
@NullMarked
package dev.behaviorlock.api.hash;

import org.jspecify.annotations.NullMarked;
