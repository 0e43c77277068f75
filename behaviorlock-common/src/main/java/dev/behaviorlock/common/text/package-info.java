/** Bytes as text. */
@NullMarked
package dev.behaviorlock.common.text;

import org.jspecify.annotations.NullMarked;
