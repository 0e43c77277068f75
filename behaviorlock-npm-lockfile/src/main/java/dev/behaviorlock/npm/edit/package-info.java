/** Changes to the JSON and YAML files of a project that keep their comments and layout. */
@NullMarked
package dev.behaviorlock.npm.edit;

import org.jspecify.annotations.NullMarked;
