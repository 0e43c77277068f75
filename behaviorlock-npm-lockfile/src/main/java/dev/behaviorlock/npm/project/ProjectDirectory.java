package dev.behaviorlock.npm.project;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.common.files.FileException;
import dev.behaviorlock.common.files.FileNames;
import dev.behaviorlock.common.files.RegularFiles;
import dev.behaviorlock.git.GitRepository;
import dev.behaviorlock.git.TreeEntry;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The directory of a lockfile, on disk or in a commit. No path leads out of it. */
public abstract class ProjectDirectory {
    /** Stands for the directory of a lockfile that was given by itself. */
    public static final ProjectDirectory NONE = new ProjectDirectory() {
        @Override
        byte @Nullable [] file(String path) {
            return null;
        }

        @Override
        public List<String> manifestDirectories() {
            return List.of();
        }
    };

    static final String MANIFEST = "package.json";

    /** pnpm reads the second where the first is missing. */
    static final List<String> MANIFESTS = List.of(MANIFEST, "package.yaml");

    private static final int MAX_BYTES = 32 << 20;
    private static final int MAX_FILES = 5_000_000;

    private final Map<String, Optional<byte[]>> known = new ConcurrentHashMap<>();

    abstract byte @Nullable [] file(String path);

    /** Returns the directories below this one that hold a package.json, outside {@code node_modules}. */
    public abstract List<String> manifestDirectories();

    /** Whether its settings may decide where requests and tokens go. */
    public boolean isTrusted() {
        return false;
    }

    /** Returns the same files as those of the user's own project or of a review's base, or as someone else's. */
    public ProjectDirectory trusted(boolean trusted) {
        ProjectDirectory files = this;
        return new ProjectDirectory() {
            @Override
            byte @Nullable [] file(String path) {
                return files.read(path);
            }

            @Override
            public List<String> manifestDirectories() {
                return files.manifestDirectories();
            }

            @Override
            public boolean isTrusted() {
                return trusted;
            }
        };
    }

    /** Returns a file's bytes, or null if there is no such file within the directory. */
    public byte @Nullable [] read(String path) {
        List<String> segments = Stream.of(path.split("/", -1))
                .filter(segment -> !segment.isEmpty() && !segment.equals("."))
                .toList();
        if (segments.isEmpty() || segments.contains("..") || path.chars().anyMatch(c -> c < ' ' || c == '\\')) {
            return null;
        }
        return known.computeIfAbsent(String.join("/", segments), key -> Optional.ofNullable(file(key)))
                .orElse(null);
    }

    /** Reads from the real path of a directory. */
    public static ProjectDirectory onDisk(Path directory) {
        return new ProjectDirectory() {
            @Override
            byte @Nullable [] file(String path) {
                Path file = FileNames.resolve(directory, path);
                try {
                    if (Files.isRegularFile(file) && !file.toRealPath().startsWith(directory)) {
                        throw new BehaviorLockException(
                                file + " is a link out of the project, which is not followed. Put the file there.");
                    }
                } catch (IOException e) {
                    throw FileException.of("read", file, e);
                }
                return Files.isRegularFile(file) ? RegularFiles.read(file, MAX_BYTES) : null;
            }

            @Override
            public List<String> manifestDirectories() {
                List<String> found = new ArrayList<>();
                collect(directory.toFile(), "", found);
                return found;
            }
        };
    }

    private static void collect(File directory, String prefix, List<String> found) {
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
    }

    /**
     * Reads from a commit.
     *
     * @param start a directory of the repository
     * @param prefix the project's path in the commit with a slash at its end, or nothing for the root
     */
    public static ProjectDirectory inCommit(Path start, String commit, String prefix) {
        return new ProjectDirectory() {
            @Override
            byte @Nullable [] file(String path) {
                try (GitRepository repository = GitRepository.discover(start)) {
                    TreeEntry entry = repository.find(commit, prefix + path).orElse(null);
                    if (entry != null && !entry.mode().isFile()) {
                        throw new BehaviorLockException(prefix + path + " in commit " + commit
                                + " is not a regular file, and links are not followed.");
                    }
                    return entry == null ? null : repository.blob(entry, MAX_BYTES);
                }
            }

            @Override
            public List<String> manifestDirectories() {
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
        };
    }
}
