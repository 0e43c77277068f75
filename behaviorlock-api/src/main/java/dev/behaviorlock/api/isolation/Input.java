package dev.behaviorlock.api.isolation;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Optional;
import org.immutables.value.Value;
import org.jspecify.annotations.Nullable;

/**
 * Something placed in a scratch directory before the first step, untraced and owned by the workload. Inputs are placed
 * in order, missing parents are created, a later file replaces an earlier one, and none is written through a link.
 */
@Value.Immutable(builder = false, copy = false)
public abstract class Input {
    /** What an input is. A later release may add kinds, each with its {@link Feature}, so a backend meets only those that it knows. */
    public enum Kind {
        /** A copy of a host directory's content, with its executable bits. Links in it are copied as links. */
        TREE,
        /** A regular file. */
        FILE,
        /** A symbolic link. */
        SYMLINK,
        /** An empty directory. */
        DIRECTORY
    }

    Input() {}

    private static Input checked(Kind kind, String path, @Nullable Path source, byte[] content, int mode) {
        return ImmutableInput.of(kind, SandboxPaths.check(path), source, content, mode & 0777);
    }

    /** Returns a copy of a host directory. */
    public static Input tree(String path, Path source) {
        return checked(Kind.TREE, path, source, new byte[0], 0755);
    }

    /** Returns a file with these bytes and permission bits. */
    public static Input file(String path, byte[] content, int mode) {
        return checked(Kind.FILE, path, null, content, mode);
    }

    /** Returns a symbolic link with this text. */
    public static Input symlink(String path, String target) {
        return checked(Kind.SYMLINK, path, null, target.getBytes(StandardCharsets.UTF_8), 0777);
    }

    /** Returns an empty directory. */
    public static Input directory(String path) {
        return checked(Kind.DIRECTORY, path, null, new byte[0], 0755);
    }

    /** Returns what it is. */
    @Value.Parameter
    public abstract Kind kind();

    /** Returns its absolute path in the sandbox. */
    @Value.Parameter
    public abstract String path();

    /** Returns the host directory of a tree. */
    @Value.Parameter
    public abstract Optional<Path> source();

    /** Returns a file's bytes, or a link's text in UTF-8. */
    @Value.Parameter
    @Value.Redacted
    public abstract byte[] content();

    /** Returns its permission bits. */
    @Value.Parameter
    public abstract int mode();
}
