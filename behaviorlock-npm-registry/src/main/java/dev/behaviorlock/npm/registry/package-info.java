/**
 * The registry's metadata and tarballs, fetched with the user's credentials.
 *
 * <p>A lockfile's address is followed only within the configured registry. Otherwise the tarball is asked for at its
 * usual place in that registry, and then at the address that the registry's metadata lists. An entry without an
 * integrity is refused unless its address is that of its own name and version, since the package manager would install
 * whatever lies there.
 */
@NullMarked
package dev.behaviorlock.npm.registry;

import org.jspecify.annotations.NullMarked;
