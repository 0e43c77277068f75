/** From a package reference or a lockfile's tree to verified packages. */
@NullMarked
package dev.behaviorlock.npm.install;

import org.jspecify.annotations.NullMarked;
