/** A loopback registry and model-written fixture packages, shared with other modules' tests through a test-jar. */
@NullMarked
package dev.behaviorlock.npm.testing;

import org.jspecify.annotations.NullMarked;
