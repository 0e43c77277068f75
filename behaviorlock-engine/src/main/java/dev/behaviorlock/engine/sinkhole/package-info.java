/** Inert responders for a sandbox's traffic. Nothing here opens a socket. */
@NullMarked
package dev.behaviorlock.engine.sinkhole;

import org.jspecify.annotations.NullMarked;
