/** Talks to a Docker engine on this machine, over its Unix socket. */
@NullMarked
package dev.behaviorlock.isolation.docker.engine;

import org.jspecify.annotations.NullMarked;
