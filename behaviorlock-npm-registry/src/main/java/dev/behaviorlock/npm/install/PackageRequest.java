package dev.behaviorlock.npm.install;

import java.nio.file.Path;

/** The package that a caller asked for. */
public sealed interface PackageRequest {
    /** Returns what messages call it. */
    String label();

    /** An exact version in the registry. */
    record Published(String name, String version) implements PackageRequest {
        @Override
        public String label() {
            return name + "@" + version;
        }
    }

    /** A tarball or a directory. */
    record Local(Path path) implements PackageRequest {
        @Override
        public String label() {
            return path.toString();
        }
    }

    /** A tarball's bytes, and what messages call it. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    record InMemory(String label, byte[] tarball) implements PackageRequest {}
}
