/** What a package.json says, and where the registry says otherwise. */
@NullMarked
package dev.behaviorlock.npm.manifest;

import org.jspecify.annotations.NullMarked;
