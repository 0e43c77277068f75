/**
 * Dependency resolution by npm inside the sandbox, behind a relay.
 *
 * <p>npm runs with {@code --package-lock-only --ignore-scripts --force}, so that a peer conflict or another platform
 * does not prevent an observation. It can reach only the relay, which takes a package name and answers with a redacted
 * list of versions. Digests and addresses come from the registry, never from the sandbox.
 */
@NullMarked
package dev.behaviorlock.npm.resolve;

import org.jspecify.annotations.NullMarked;
