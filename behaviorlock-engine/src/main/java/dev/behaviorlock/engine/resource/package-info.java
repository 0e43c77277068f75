/** Files that ship in a jar. */
@NullMarked
package dev.behaviorlock.engine.resource;

import org.jspecify.annotations.NullMarked;
