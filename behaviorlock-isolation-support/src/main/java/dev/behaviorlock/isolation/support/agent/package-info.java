/** Runs a request in a container or a virtual machine, through an agent in it that is reached by a byte stream. */
@NullMarked
package dev.behaviorlock.isolation.support.agent;

import org.jspecify.annotations.NullMarked;
