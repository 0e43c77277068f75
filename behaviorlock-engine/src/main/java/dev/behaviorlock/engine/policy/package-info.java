/** The policy's file, and the comparison of stored profiles under a policy. */
@NullMarked
package dev.behaviorlock.engine.policy;

import org.jspecify.annotations.NullMarked;
