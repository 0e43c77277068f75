/** npm's configuration, read from its files and variables. npm itself is asked only for its default registry. */
@NullMarked
package dev.behaviorlock.npm.config;

import org.jspecify.annotations.NullMarked;
