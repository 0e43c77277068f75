package dev.behaviorlock.npm.testing;

import dev.behaviorlock.npm.install.PackageRequest;
import java.nio.file.Path;

/** Asks a package source for what a user would type. */
public final class Requests {
    private Requests() {}

    public static PackageRequest parse(String text) {
        int at = text.lastIndexOf('@');
        return at > 0 && !text.startsWith("/")
                ? registry(text.substring(0, at), text.substring(at + 1))
                : of(Path.of(text));
    }

    public static PackageRequest registry(String name, String version) {
        return new PackageRequest.Published(name, version);
    }

    public static PackageRequest of(Path path) {
        return new PackageRequest.Local(path);
    }
}
