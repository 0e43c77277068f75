package dev.behaviorlock.npm;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.Digest;
import dev.behaviorlock.api.text.Printable;
import dev.behaviorlock.common.files.LocalPaths;
import dev.behaviorlock.npm.install.PackageRequest;
import dev.behaviorlock.npm.tree.PackageNames;
import dev.behaviorlock.npm.tree.Versions;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Names exactly one package: a version in a registry, a tarball, or a directory.
 *
 * <pre>{@code
 * PackageRef published = PackageRef.parse("@scarf/scarf@1.4.0");
 * PackageRef unpublished = PackageRef.of(Path.of("my-package-2.0.0.tgz"));
 * }</pre>
 *
 * Ranges, tags and URLs are refused, because what they mean changes over time.
 */
public final class PackageRef {
    private static final String FORMS = "give name@exact.version, a .tgz file or a directory";
    private static final int MAX_QUOTED = 200;

    private final PackageRequest request;

    private PackageRef(PackageRequest request) {
        this.request = request;
    }

    /**
     * Reads {@code name@exact.version}, or the path of a tarball or a directory. A directory whose name has the first
     * form is written with a leading {@code ./}.
     *
     * @throws BehaviorLockException if the text is none of these, or the path holds no package
     */
    public static PackageRef parse(String text) {
        if (text.isBlank()) {
            throw refusal(text, "it is empty; " + FORMS);
        }
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (Character.isISOControl(c) || Character.getType(c) == Character.FORMAT) {
                throw refusal(text, "it has the invisible character " + codePoint(c) + "; type it again");
            }
        }
        if (text.startsWith("-")) {
            throw refusal(text, "it starts with a dash; " + FORMS);
        }
        int at = text.indexOf('@', 1);
        boolean tarball = text.endsWith(".tgz") || text.endsWith(".tar.gz") || text.endsWith(".tar");
        if (!tarball && at > 0 && isName(text.substring(0, at)) && Versions.isExact(text.substring(at + 1))) {
            return registry(text.substring(0, at), text.substring(at + 1));
        }
        boolean explicitPath = text.startsWith(".") || text.startsWith("/");
        Path path = pathOrNull(text);
        if (path != null && (explicitPath || (tarball ? Files.exists(path) : Files.isDirectory(path)))) {
            return of(path);
        }
        if (explicitPath) {
            throw refusal(text, "this system's locale cannot express the path; set LC_ALL=C.UTF-8");
        }
        if (text.contains(":")) {
            throw refusal(text, "URLs, git sources and aliases are not fetched; " + FORMS);
        }
        if (tarball) {
            throw refusal(text, "there is no such file; check the path");
        }
        if (at < 0) {
            requireAscii(text);
            throw refusal(text, "it has no version and is not a directory; " + FORMS);
        }
        return registry(text.substring(0, at), text.substring(at + 1));
    }

    /**
     * Names a version in the registry that npm's configuration gives for the name.
     *
     * @throws BehaviorLockException if the name is not a package's, or the version is not exact
     */
    public static PackageRef registry(String name, String version) {
        String text = name + "@" + version;
        requireAscii(text);
        if (!isName(name)) {
            throw refusal(text, "that is not a package name; write name or @scope/name before the version");
        }
        if (!Versions.isExact(version)) {
            throw refusal(text, "the version is not exact; write one such as 1.2.3, not a range or a tag");
        }
        return new PackageRef(new PackageRequest.Published(name, Versions.clean(version)));
    }

    /**
     * Names a tarball, or a directory that is packed as {@code npm pack --ignore-scripts} would pack it.
     *
     * @throws BehaviorLockException if the path is neither a file nor a directory with a {@code package.json}
     */
    public static PackageRef of(Path path) {
        if (Files.isDirectory(path)) {
            LocalPaths.require(path);
            if (!Files.isRegularFile(path.resolve("package.json"))) {
                throw refusal(path.toString(), "the directory has no package.json; give the package's own directory");
            }
        } else if (!Files.isRegularFile(path)) {
            throw refusal(
                    path.toString(),
                    Files.exists(path)
                            ? "it is not a regular file; save the tarball to a file first"
                            : "there is no such file or directory; check the path");
        }
        return new PackageRef(new PackageRequest.Local(path));
    }

    /** Names the tarball with these bytes, of which it keeps a copy. They are checked when the package is first used. */
    public static PackageRef ofTarball(byte[] tarball) {
        byte[] copy = tarball.clone();
        return new PackageRef(new PackageRequest.InMemory(Digest.of(copy).toString(), copy));
    }

    /** Returns the name of a registry's package. That of a local one is in its {@code package.json}. */
    public Optional<String> name() {
        return request instanceof PackageRequest.Published published ? Optional.of(published.name()) : Optional.empty();
    }

    /** Returns the version of a registry's package. */
    public Optional<String> version() {
        return request instanceof PackageRequest.Published published
                ? Optional.of(published.version())
                : Optional.empty();
    }

    /** Returns the tarball or directory of a local package. */
    public Optional<Path> path() {
        return request instanceof PackageRequest.Local local ? Optional.of(local.path()) : Optional.empty();
    }

    PackageRequest request() {
        return request;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PackageRef that
                && request.getClass() == that.request.getClass()
                && toString().equals(that.toString());
    }

    @Override
    public int hashCode() {
        return toString().hashCode();
    }

    /** Returns {@code name@version}, the path, or the digest of a tarball in memory. */
    @Override
    public String toString() {
        return request.label();
    }

    private static boolean isName(String name) {
        return PackageNames.isName(name) && !name.startsWith("-");
    }

    private static void requireAscii(String text) {
        text.codePoints().filter(c -> c > '~').findFirst().ifPresent(c -> {
            throw refusal(text, codePoint(c) + " is not ASCII, though it may look so; type the name again");
        });
    }

    private static @Nullable Path pathOrNull(String text) {
        try {
            return Path.of(text);
        } catch (InvalidPathException e) {
            return null;
        }
    }

    private static String codePoint(int value) {
        return String.format(Locale.ROOT, "U+%04X", value);
    }

    private static BehaviorLockException refusal(String text, String reason) {
        String quoted = Printable.cut(text, MAX_QUOTED);
        return new BehaviorLockException("cannot use '" + Printable.line(quoted) + "' as a package: " + reason);
    }
}
