/** Install scripts that wait for approval: what they do, and where each package manager keeps the decision. */
@NullMarked
package dev.behaviorlock.npm.approve;

import org.jspecify.annotations.NullMarked;
