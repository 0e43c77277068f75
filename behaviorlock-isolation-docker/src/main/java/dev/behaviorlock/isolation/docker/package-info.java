/**
 * The images that the Docker backend runs. The backend itself is found by its id, {@code docker}, and takes the options
 * {@code image} and {@code host}.
 */
@NullMarked
package dev.behaviorlock.isolation.docker;

import org.jspecify.annotations.NullMarked;
