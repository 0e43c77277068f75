package dev.behaviorlock.npm.testing;

import dev.behaviorlock.npm.PackageRef;
import dev.behaviorlock.npm.install.PackageRequest;
import java.nio.file.Path;

/** Asks a package source for what a user would type. */
public final class Requests {
    private Requests() {}

    public static PackageRequest parse(String text) {
        PackageRef ref = PackageRef.parse(text);
        return ref.path().isPresent()
                ? of(ref.path().get())
                : registry(ref.name().orElseThrow(), ref.version().orElseThrow());
    }

    public static PackageRequest registry(String name, String version) {
        return new PackageRequest.Published(name, version);
    }

    public static PackageRequest of(Path path) {
        return new PackageRequest.Local(path);
    }
}
