package dev.behaviorlock.npm.tree;

import org.jspecify.annotations.Nullable;

/**
 * One package pinned by a lockfile or a resolution. Every field is untrusted.
 *
 * @param name the resolved name, never an alias
 * @param integrity the tarball's subresource integrity, or null when only the registry can give it
 * @param resolved the tarball's address as the lockfile gives it, which is followed only within the configured registry
 * @param plugin whether pnpm loads its pnpmfile at every install
 * @param ofYarn whether Yarn installs it, which builds a {@code binding.gyp} even beside a preinstall script
 */
public record LockedPackage(
        String name,
        String version,
        @Nullable String integrity,
        @Nullable String resolved,
        boolean plugin,
        boolean ofYarn) {
    /** A package that is installed like any other. */
    public LockedPackage(String name, String version, @Nullable String integrity, @Nullable String resolved) {
        this(name, version, integrity, resolved, false, false);
    }

    /** Returns {@code name@version}. */
    public String label() {
        return name + "@" + version;
    }
}
