package dev.behaviorlock.npm.lockfile;

import dev.behaviorlock.npm.tree.LockedPackage;
import dev.behaviorlock.npm.tree.Platforms;
import dev.behaviorlock.npm.tree.Versions;
import java.util.Comparator;
import org.immutables.value.Value;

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
@Value.Builder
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

    /** Orders entries by name, and then by version. */
    public static final Comparator<LockEntry> BY_RELEASE =
            Comparator.comparing(LockEntry::name).thenComparing(LockEntry::version, Versions::compare);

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
                plugin,
                ofYarn);
    }

    /** Whether it is Node, bun or Deno itself, which pnpm downloads for a project that asks for one. */
    public boolean isRuntime() {
        return address.startsWith(RUNTIME);
    }

    public boolean isFromRegistry() {
        return origin == Origin.REGISTRY;
    }

    public boolean isOfProject() {
        return origin == Origin.PROJECT;
    }

    static LockEntry of(Origin origin, String name, String version, String address, String integrity) {
        return new LockEntry(name, version, origin, address, integrity, "", "", Platforms.ANY, false, false, false);
    }

    /** Returns it for some platforms. It is optional if it may be left out on the others, and there are others. */
    LockEntry restrictedTo(Platforms where, boolean mayBeLeftOut) {
        return toBuilder()
                .platforms(where)
                .optional(mayBeLeftOut && !where.isAny())
                .build();
    }

    Builder toBuilder() {
        return new Builder().copyOf(this);
    }

    static final class Builder extends LockEntryBuilder {}
}
