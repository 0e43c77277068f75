package dev.behaviorlock.api.isolation;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Something placed in a scratch directory before the first step, untraced and owned by the workload. Inputs are placed
 * in order, missing parents are created, a later file replaces an earlier one, and none is written through a link.
 */
public final class Input {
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

    private final Kind kind;
    private final String path;
    private final @Nullable Path source;
    private final byte[] content;
    private final int mode;

    private Input(Kind kind, String path, @Nullable Path source, byte[] content, int mode) {
        this.kind = kind;
        this.path = SandboxPaths.check(path);
        this.source = source;
        this.content = content;
        this.mode = mode & 0777;
    }

    /** Returns a copy of a host directory. */
    public static Input tree(String path, Path source) {
        return new Input(Kind.TREE, path, source, new byte[0], 0755);
    }

    /** Returns a file with these bytes and permission bits. */
    public static Input file(String path, byte[] content, int mode) {
        return new Input(Kind.FILE, path, null, content.clone(), mode);
    }

    /** Returns a symbolic link with this text. */
    public static Input symlink(String path, String target) {
        return new Input(Kind.SYMLINK, path, null, target.getBytes(StandardCharsets.UTF_8), 0777);
    }

    /** Returns an empty directory. */
    public static Input directory(String path) {
        return new Input(Kind.DIRECTORY, path, null, new byte[0], 0755);
    }

    /** Returns what it is. */
    public Kind kind() {
        return kind;
    }

    /** Returns its absolute path in the sandbox. */
    public String path() {
        return path;
    }

    /** Returns the host directory of a tree. */
    public Optional<Path> source() {
        return Optional.ofNullable(source);
    }

    /** Returns a file's bytes, or a link's text in UTF-8. */
    public byte[] content() {
        return content.clone();
    }

    /** Returns its permission bits. */
    public int mode() {
        return mode;
    }
}
