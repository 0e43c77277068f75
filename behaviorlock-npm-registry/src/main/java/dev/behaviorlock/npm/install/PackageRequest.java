package dev.behaviorlock.npm.install;

import java.nio.file.Path;

/** The package that a caller asked for. */
public sealed interface PackageRequest {
    /** An exact version in the registry. */
    record Published(String name, String version) implements PackageRequest {}

    /** A tarball or a directory. */
    record Local(Path path) implements PackageRequest {}

    /** A tarball's bytes, and what messages call it. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    record InMemory(String label, byte[] tarball) implements PackageRequest {}
}
