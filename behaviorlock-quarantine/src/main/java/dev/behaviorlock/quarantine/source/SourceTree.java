package dev.behaviorlock.quarantine.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.behaviorlock.git.GitRepository;
import dev.behaviorlock.git.ObjectFormat;
import dev.behaviorlock.git.TreeEntry;
import dev.behaviorlock.quarantine.operation.Bounds;
import dev.behaviorlock.quarantine.operation.OperationException;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Files by canonical path. No path is both a file and a directory. */
public record SourceTree(ObjectFormat format, NavigableMap<String, SourceFile> files) {
    public SourceTree {
        files = Collections.unmodifiableNavigableMap(new TreeMap<>(files));
    }

    /** Returns a commit's tree. The content is read on demand, while the repository is open. */
    public static SourceTree of(GitRepository repository, String commit, Bounds bounds) {
        NavigableMap<String, SourceFile> files = new TreeMap<>();
        for (TreeEntry entry : repository.list(commit, bounds.treeFiles())) {
            if (PathFolding.segments(entry.path()).contains(".git")) {
                throw OperationException.blocked(
                        "unsafe-path", commit + " holds '" + entry.path() + "', which git itself would not check out");
            }
            files.put(
                    entry.path(),
                    new SourceFile(entry.mode(), entry.id(), () -> repository.blob(entry, bounds.fileBytes())));
        }
        return new SourceTree(repository.format(), files);
    }

    /** Returns the paths whose mode or content differs in the other tree, or that only one tree has. */
    public List<String> differences(SourceTree other) {
        Set<String> paths = new TreeSet<>(files.keySet());
        paths.addAll(other.files.keySet());
        paths.removeIf(path -> SourceFile.areSame(files.get(path), other.files.get(path)));
        return List.copyOf(paths);
    }

    /** Returns the links and submodules, which no sandbox is given. */
    public List<String> omitted() {
        return files.entrySet().stream()
                .filter(file -> !file.getValue().mode().isFile())
                .map(Map.Entry::getKey)
                .toList();
    }

    /** Returns the id that {@code git write-tree} would give. */
    public String id() {
        return directoryId("");
    }

    private String directoryId(String prefix) {
        // Git sorts names by their bytes, with a slash after that of a directory.
        Map<String, String> entries = new TreeMap<>();
        String path = files.ceilingKey(prefix);
        while (path != null && path.startsWith(prefix)) {
            int slash = path.indexOf('/', prefix.length());
            String name = bytes(path.substring(prefix.length(), slash < 0 ? path.length() : slash));
            if (slash < 0) {
                SourceFile file = Objects.requireNonNull(files.get(path));
                entries.put(name, entry(file.mode(), name, file.id()));
                path = files.higherKey(path);
            } else {
                entries.put(
                        name + "/", entry(TreeEntry.Mode.DIRECTORY, name, directoryId(path.substring(0, slash + 1))));
                path = files.ceilingKey(path.substring(0, slash) + (char) ('/' + 1));
            }
        }
        return format.id("tree", String.join("", entries.values()).getBytes(ISO_8859_1));
    }

    private static String entry(TreeEntry.Mode mode, String name, String id) {
        return mode.octal() + " " + name + "\0" + new String(HexFormat.of().parseHex(id), ISO_8859_1);
    }

    /** Returns a name as git sees it, with one character for each byte. */
    static String bytes(String name) {
        return new String(name.getBytes(UTF_8), ISO_8859_1);
    }
}
