/** Makes the files of a runner image from this host's own. It needs Jackson and commons-compress, which its users bring. */
@NullMarked
package dev.behaviorlock.isolation.support.image;

import org.jspecify.annotations.NullMarked;
