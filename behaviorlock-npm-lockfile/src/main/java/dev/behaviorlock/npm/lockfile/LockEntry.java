package dev.behaviorlock.npm.lockfile;

import dev.behaviorlock.npm.tree.LockedPackage;
import dev.behaviorlock.npm.tree.Platforms;

/**
 * What a lockfile says of one package. All of it is untrusted, but the name is one that cannot leave a directory.
 *
 * @param name the resolved name, never an alias
 * @param version exact for a registry package; otherwise whatever the lockfile gives, which may be nothing
 * @param address for a registry package, its tarball if that is given and within the configured registry; for any
 *     other, where it comes from; else empty
 * @param integrity the digests of the strongest algorithm given, or empty
 * @param checksum Yarn Berry's {@code cacheKey/digest} of its own archive, which no tarball can be checked against
 * @param patch what identifies the project's patch of it, or empty
 * @param optional whether the package manager leaves it out on another platform
 * @param plugin whether pnpm loads it as part of its own configuration
 * @param ofYarn whether Yarn installs it
 */
public record LockEntry(
        String name,
        String version,
        Origin origin,
        String address,
        String integrity,
        String checksum,
        String patch,
        Platforms platforms,
        boolean optional,
        boolean plugin,
        boolean ofYarn) {

    /** The start of a runtime's address. */
    public static final String RUNTIME = "runtime:";

    /** Where a package comes from. */
    public enum Origin {
        REGISTRY,
        /** Git, a URL, or a tarball in the project. */
        EXTERNAL,
        /** A workspace or another directory. */
        PROJECT
    }

    public String id() {
        return version.isEmpty() ? name : name + "@" + version;
    }

    public LockedPackage locked() {
        return new LockedPackage(
                name,
                version,
                integrity.isEmpty() ? null : integrity,
                address.isEmpty() ? null : address,
                false,
                Platforms.ANY,
                plugin,
                ofYarn);
    }

    LockEntry installed(Platforms where, boolean mayBeLeftOut) {
        return new LockEntry(
                name, version, origin, address, integrity, checksum, patch, where, mayBeLeftOut, plugin, ofYarn);
    }

    /** Whether it is Node, bun or Deno itself, which pnpm downloads for a project that asks for one. */
    public boolean isRuntime() {
        return address.startsWith(RUNTIME);
    }

    LockEntry asPlugin() {
        return new LockEntry(
                name, version, origin, address, integrity, checksum, patch, platforms, optional, true, ofYarn);
    }

    LockEntry asOfYarn() {
        return new LockEntry(
                name, version, origin, address, integrity, checksum, patch, platforms, optional, plugin, true);
    }

    LockEntry withChecksum(String value) {
        return new LockEntry(
                name, version, origin, address, integrity, value, patch, platforms, optional, plugin, ofYarn);
    }

    LockEntry patched(String value) {
        return new LockEntry(
                name, version, origin, address, integrity, checksum, value, platforms, optional, plugin, ofYarn);
    }
}
