package dev.behaviorlock.npm.project;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.common.files.FileException;
import dev.behaviorlock.common.files.FileNames;
import dev.behaviorlock.common.files.RegularFiles;
import dev.behaviorlock.git.GitRepository;
import dev.behaviorlock.git.TreeEntry;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The directory of a lockfile, on disk or in a commit. No path leads out of it. */
public final class ProjectDirectory {
    /** Stands for the directory of a lockfile that was given by itself. */
    public static final ProjectDirectory NONE = new ProjectDirectory(path -> Optional.empty(), List::of, false);

    static final String MANIFEST = "package.json";

    /** pnpm reads the second where the first is missing. */
    public static final List<String> MANIFESTS = List.of(MANIFEST, "package.yaml");

    private static final int MAX_BYTES = 32 << 20;
    private static final int MAX_FILES = 5_000_000;

    private final Function<String, Optional<byte[]>> files;
    private final Supplier<List<String>> manifestDirectories;
    private final boolean trusted;
    private final Map<String, Optional<byte[]>> known = new ConcurrentHashMap<>();

    private ProjectDirectory(
            Function<String, Optional<byte[]>> files, Supplier<List<String>> manifestDirectories, boolean trusted) {
        this.files = files;
        this.manifestDirectories = manifestDirectories;
        this.trusted = trusted;
    }

    /** Returns the directories below this one that hold a package.json, outside {@code node_modules}. */
    List<String> manifestDirectories() {
        return manifestDirectories.get();
    }

    /** Whether its settings may decide where requests and tokens go. */
    public boolean isTrusted() {
        return trusted;
    }

    /** Returns the same files as those of the user's own project or of a review's base, or as someone else's. */
    public ProjectDirectory trusted(boolean value) {
        return new ProjectDirectory(path -> known.computeIfAbsent(path, files), manifestDirectories, value);
    }

    /** Returns a file's bytes, or null if there is no such file within the directory. */
    public byte @Nullable [] read(String path) {
        List<String> segments = Stream.of(path.split("/", -1))
                .filter(segment -> !segment.isEmpty() && !segment.equals("."))
                .toList();
        if (segments.isEmpty() || segments.contains("..") || path.chars().anyMatch(c -> c < ' ' || c == '\\')) {
            return null;
        }
        return known.computeIfAbsent(String.join("/", segments), files).orElse(null);
    }

    /** Reads from the real path of a directory. */
    public static ProjectDirectory onDisk(Path directory) {
        return new ProjectDirectory(
                path -> fileOnDisk(directory, path), () -> collect(directory.toFile(), "", new ArrayList<>()), false);
    }

    private static Optional<byte[]> fileOnDisk(Path directory, String path) {
        Path file = FileNames.resolve(directory, path);
        if (!Files.isRegularFile(file)) {
            return Optional.empty();
        } else if (!FileException.attempt("read", file, file::toRealPath).startsWith(directory)) {
            throw new BehaviorLockException(
                    file + " is a link out of the project, which is not followed. Put the file there.");
        }
        return Optional.of(RegularFiles.read(file, MAX_BYTES));
    }

    private static List<String> collect(File directory, String prefix, List<String> found) {
        for (File child : Objects.requireNonNullElse(directory.listFiles(), new File[0])) {
            String name = child.getName();
            if (MANIFESTS.contains(name) && !prefix.isEmpty()) {
                found.add(prefix.substring(0, prefix.length() - 1));
            } else if (!name.equals("node_modules")
                    && !name.equals(".git")
                    && Files.isDirectory(child.toPath(), LinkOption.NOFOLLOW_LINKS)) {
                collect(child, prefix + name + "/", found);
            }
        }
        return found;
    }

    /**
     * Reads from a commit.
     *
     * @param start a directory of the repository
     * @param prefix the project's path in the commit with a slash at its end, or nothing for the root
     */
    public static ProjectDirectory inCommit(Path start, String commit, String prefix) {
        return new ProjectDirectory(
                path -> fileInCommit(start, commit, prefix + path),
                () -> manifestsInCommit(start, commit, prefix),
                false);
    }

    private static Optional<byte[]> fileInCommit(Path start, String commit, String path) {
        try (GitRepository repository = GitRepository.discover(start)) {
            return Optional.ofNullable(blob(repository, commit, path, MAX_BYTES));
        }
    }

    /** Returns a regular file of a commit, or null if there is nothing at its path. */
    public static byte @Nullable [] blob(GitRepository repository, String commit, String path, int maxBytes) {
        TreeEntry entry = repository.find(commit, path).orElse(null);
        if (entry != null && !entry.mode().isFile()) {
            throw new BehaviorLockException(
                    path + " in commit " + commit + " is not a regular file, and links are not followed.");
        }
        return entry == null ? null : repository.blob(entry, maxBytes);
    }

    private static List<String> manifestsInCommit(Path start, String commit, String prefix) {
        try (GitRepository repository = GitRepository.discover(start)) {
            return repository.list(commit, MAX_FILES).stream()
                    .map(TreeEntry::path)
                    .filter(path -> path.startsWith(prefix))
                    .map(path -> path.substring(prefix.length()))
                    .filter(path -> MANIFESTS.stream().anyMatch(name -> path.endsWith("/" + name)))
                    .filter(path -> !("/" + path).contains("/node_modules/"))
                    .map(path -> path.substring(0, path.lastIndexOf('/')))
                    .toList();
        }
    }
}
