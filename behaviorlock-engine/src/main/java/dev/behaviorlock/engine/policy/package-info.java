/** The policy's file. */
@NullMarked
package dev.behaviorlock.engine.policy;

import org.jspecify.annotations.NullMarked;
