/** What our modules share to read and hash streams and to find the host's programs. */
@NullMarked
package dev.behaviorlock.api.io;

import org.jspecify.annotations.NullMarked;
