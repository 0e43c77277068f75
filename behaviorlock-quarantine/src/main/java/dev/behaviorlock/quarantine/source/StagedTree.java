package dev.behaviorlock.quarantine.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.behaviorlock.api.Digest;
import dev.behaviorlock.api.io.Sha256;
import dev.behaviorlock.common.files.FileNames;
import dev.behaviorlock.git.TreeEntry;
import dev.behaviorlock.quarantine.operation.Bounds;
import dev.behaviorlock.quarantine.operation.OperationException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.MessageDigest;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * The regular files of a tree, written to a private directory from which a backend copies them.
 *
 * @param files the SHA-256 of each, by path
 */
public record StagedTree(Path directory, SortedMap<String, Digest> files, Set<String> executables, long bytes) {
    /** Writes the tree into a new directory, then reads each file back and hashes it against its object id. */
    public static StagedTree write(SourceTree tree, Path directory, Bounds bounds) throws IOException {
        if (tree.files().size() > bounds.treeFiles()) {
            throw OperationException.blocked(
                    "input-too-large", "the tree has more than " + bounds.treeFiles() + " files");
        }
        Files.createDirectory(directory);
        SortedMap<String, Digest> digests = new TreeMap<>();
        Set<String> executables = new TreeSet<>();
        long bytes = 0;
        for (Map.Entry<String, SourceFile> entry : tree.files().entrySet()) {
            SourceFile file = entry.getValue();
            if (!file.mode().isFile()) {
                continue;
            }
            byte[] content = file.content().get();
            bytes += content.length;
            if (bytes > bounds.treeBytes() || content.length > bounds.fileBytes()) {
                throw OperationException.blocked(
                        "input-too-large",
                        "with '" + entry.getKey() + "' the tree passes " + bounds.treeBytes() + " bytes, or "
                                + bounds.fileBytes() + " in one file");
            }
            Path path = FileNames.resolve(directory, entry.getKey());
            Files.createDirectories(path.getParent());
            Files.write(path, content, StandardOpenOption.CREATE_NEW);
            boolean executable = file.mode() == TreeEntry.Mode.EXECUTABLE;
            Files.setPosixFilePermissions(
                    path, PosixFilePermissions.fromString(executable ? "rwxr-xr-x" : "rw-r--r--"));
            byte[] written = Files.readAllBytes(path);
            if (!tree.format().id("blob", written).equals(file.id())) {
                throw OperationException.blocked(
                        "source-corrupt", "'" + entry.getKey() + "' does not hash to its object id once written");
            }
            digests.put(entry.getKey(), Digest.of(written));
            if (executable) {
                executables.add(entry.getKey());
            }
        }
        return new StagedTree(
                directory, Collections.unmodifiableSortedMap(digests), Collections.unmodifiableSet(executables), bytes);
    }

    /** Returns {@link #manifest} of these files. */
    public Digest digest() {
        return manifest(files, executables);
    }

    /** Hashes {@code MODE SHA256 PATH NUL} for each file, in the order of the paths' UTF-16 code units. */
    public static Digest manifest(SortedMap<String, Digest> files, Set<String> executables) {
        MessageDigest hasher = Sha256.newHasher();
        files.forEach((path, digest) ->
                hasher.update(((executables.contains(path) ? "100755 " : "100644 ") + digest.hex() + " " + path + "\0")
                        .getBytes(UTF_8)));
        return Sha256.finish(hasher);
    }
}
