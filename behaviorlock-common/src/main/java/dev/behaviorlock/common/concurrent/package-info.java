/** Work on other threads. */
@NullMarked
package dev.behaviorlock.common.concurrent;

import org.jspecify.annotations.NullMarked;
