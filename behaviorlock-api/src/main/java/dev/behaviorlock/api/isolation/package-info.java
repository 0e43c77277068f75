/** The SPI of isolation backends. Start at {@link dev.behaviorlock.api.isolation.IsolatedRunner}. */
@NullMarked
package dev.behaviorlock.api.isolation;

import org.jspecify.annotations.NullMarked;
