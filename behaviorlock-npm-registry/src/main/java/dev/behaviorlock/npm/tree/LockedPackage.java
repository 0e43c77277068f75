package dev.behaviorlock.npm.tree;

import org.jspecify.annotations.Nullable;

/**
 * One package pinned by a lockfile or a resolution. Every field is untrusted.
 *
 * @param name the resolved name, never an alias
 * @param integrity the tarball's subresource integrity, or null when only the registry can give it
 * @param resolved the tarball's address as the lockfile gives it, which is followed only within the configured registry
 * @param optional whether a package for another platform is left out instead of installed
 * @param platforms where the lockfile says that it runs, which spares the download of one that is left out
 * @param plugin whether pnpm loads its pnpmfile at every install
 * @param ofYarn whether Yarn installs it, which builds a {@code binding.gyp} even beside a preinstall script
 */
public record LockedPackage(
        String name,
        String version,
        @Nullable String integrity,
        @Nullable String resolved,
        boolean optional,
        Platforms platforms,
        boolean plugin,
        boolean ofYarn) {

    /** A package that is installed like any other. */
    public LockedPackage(
            String name,
            String version,
            @Nullable String integrity,
            @Nullable String resolved,
            boolean optional,
            Platforms platforms) {
        this(name, version, integrity, resolved, optional, platforms, false, false);
    }

    /** A package whose platforms only its tarball can tell. */
    public LockedPackage(
            String name, String version, @Nullable String integrity, @Nullable String resolved, boolean optional) {
        this(name, version, integrity, resolved, optional, Platforms.ANY);
    }
}
