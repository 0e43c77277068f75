/** What one caller's observations share: settings, registries and caches. */
@NullMarked
package dev.behaviorlock.npm.observe;

import org.jspecify.annotations.NullMarked;
