/** The registry's metadata and tarballs, fetched with the user's credentials. */
@NullMarked
package dev.behaviorlock.npm.registry;

import org.jspecify.annotations.NullMarked;
