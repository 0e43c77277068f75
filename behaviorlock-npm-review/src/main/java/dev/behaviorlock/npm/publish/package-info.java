/** What a package that is not published yet would add to its latest release. */
@NullMarked
package dev.behaviorlock.npm.publish;

import org.jspecify.annotations.NullMarked;
