/** The backend {@code unavailable}, which answers when no other can. */
@NullMarked
package dev.behaviorlock.isolation.unavailable;

import org.jspecify.annotations.NullMarked;
