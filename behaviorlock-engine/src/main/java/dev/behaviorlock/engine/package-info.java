/**
 * What a caller decides about observed runs: the {@link dev.behaviorlock.engine.Policy}, and how stored profiles
 * are compared under it.
 */
@NullMarked
package dev.behaviorlock.engine;

import org.jspecify.annotations.NullMarked;
