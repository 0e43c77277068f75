/** {@code behaviorlock.lock}: what a project's dependencies are accepted to do. */
@NullMarked
package dev.behaviorlock.npm.acceptance;

import org.jspecify.annotations.NullMarked;
