/** npm's configuration, read without starting npm. */
@NullMarked
package dev.behaviorlock.npm.config;

import org.jspecify.annotations.NullMarked;
