/** The command line. It does nothing that an embedder cannot do through the API. */
@NullMarked
package dev.behaviorlock.cli;

import org.jspecify.annotations.NullMarked;
