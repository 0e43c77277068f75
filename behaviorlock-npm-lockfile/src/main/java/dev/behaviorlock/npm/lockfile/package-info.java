/**
 * Reads the lockfiles of npm, pnpm, Yarn and bun into one dependency graph, and lays a package's closure out for
 * Node. Nothing here touches the file system or the network.
 */
@NullMarked
package dev.behaviorlock.npm.lockfile;

import org.jspecify.annotations.NullMarked;
