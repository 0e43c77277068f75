package dev.behaviorlock.quarantine.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.behaviorlock.common.files.FileNames;
import dev.behaviorlock.git.ObjectFormat;
import dev.behaviorlock.git.TreeEntry;
import dev.behaviorlock.quarantine.file.UntrustedFile;
import dev.behaviorlock.quarantine.operation.Bounds;
import dev.behaviorlock.quarantine.operation.OperationException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Reads a directory of the host as a tree, opening each file once and following no link. */
public final class DirectoryReader {
    private static final int MAX_DEPTH = 128;

    private final Path root;
    private final ObjectFormat format;
    private final Bounds bounds;
    private final Predicate<String> skipped;
    private final NavigableMap<String, SourceFile> files = new TreeMap<>();
    private long names;
    private long bytes;

    private DirectoryReader(Path root, ObjectFormat format, Bounds bounds, Predicate<String> skipped) {
        this.root = root;
        this.format = format;
        this.bounds = bounds;
        this.skipped = skipped;
    }

    /**
     * Reads everything but {@code .git} and what is skipped.
     *
     * @param skipped is given each path, with a final slash for a directory
     */
    public static SourceTree read(Path root, ObjectFormat format, Bounds bounds, Predicate<String> skipped) {
        DirectoryReader reader = new DirectoryReader(root, format, bounds, skipped);
        try (UntrustedFile directory = UntrustedFile.open(root)) {
            reader.walk(directory, "", 0);
        }
        return new SourceTree(format, reader.files);
    }

    private void walk(UntrustedFile directory, String prefix, int depth) {
        long maxNames = 3L * bounds.treeFiles();
        for (Map.Entry<String, UntrustedFile.Kind> name :
                directory.list(maxNames + 1).entrySet()) {
            String path = prefix + name.getKey();
            // What is skipped is never opened: it may be a socket, or belong to another user.
            if (!name.getKey().equals(".git")
                    && !skipped.test(name.getValue() == UntrustedFile.Kind.DIRECTORY ? path + "/" : path)) {
                if (name.getValue() == UntrustedFile.Kind.LINK) {
                    link(path);
                } else {
                    try (UntrustedFile child = directory.child(name.getKey())) {
                        add(child, path, depth);
                    }
                }
            }
            names++;
            check(files.size() <= bounds.treeFiles(), "more than " + bounds.treeFiles() + " files");
            check(names <= maxNames, "more than " + maxNames + " names");
            check(bytes <= bounds.treeBytes(), "more than " + bounds.treeBytes() + " bytes");
        }
    }

    private void add(UntrustedFile child, String path, int depth) {
        if (child.isDirectory()) {
            check(depth < MAX_DEPTH, "directories more than " + MAX_DEPTH + " deep");
            walk(child, path + "/", depth + 1);
        } else {
            byte[] content = child.read(bounds.fileBytes());
            bytes += content.length;
            TreeEntry.Mode mode = child.isExecutable() ? TreeEntry.Mode.EXECUTABLE : TreeEntry.Mode.FILE;
            files.put(path, SourceFile.of(mode, content, format));
        }
    }

    private void link(String path) {
        try {
            String text = Files.readSymbolicLink(FileNames.resolve(root, path)).toString();
            files.put(path, SourceFile.of(TreeEntry.Mode.SYMLINK, text.getBytes(UTF_8), format));
        } catch (IOException e) {
            throw OperationException.blocked(
                    "input-unreadable", "the link " + root + "/" + path + " changed while it was read");
        }
    }

    private void check(boolean holds, String excess) {
        if (!holds) {
            throw OperationException.blocked("input-too-large", root + " has " + excess + "; name a smaller tree");
        }
    }
}
