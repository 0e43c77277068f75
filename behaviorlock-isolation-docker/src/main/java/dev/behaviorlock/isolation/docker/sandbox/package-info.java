/** Runs a request in a container. */
@NullMarked
package dev.behaviorlock.isolation.docker.sandbox;

import org.jspecify.annotations.NullMarked;
