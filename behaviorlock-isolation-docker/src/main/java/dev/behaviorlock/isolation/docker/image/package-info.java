/** Makes runner images from the host's files, and lists what an image holds. */
@NullMarked
package dev.behaviorlock.isolation.docker.image;

import org.jspecify.annotations.NullMarked;
