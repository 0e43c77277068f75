package dev.behaviorlock.npm.update;

import static dev.behaviorlock.npm.tree.PackagePaths.directoryOf;
import static dev.behaviorlock.npm.tree.PackagePaths.fileName;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.common.files.FileException;
import dev.behaviorlock.common.files.RegularFiles;
import dev.behaviorlock.git.GitRepository;
import dev.behaviorlock.git.TreeEntry;
import dev.behaviorlock.npm.acceptance.LockContent;
import dev.behaviorlock.npm.lockfile.Lockfile;
import dev.behaviorlock.npm.project.ProjectDirectory;
import dev.behaviorlock.npm.review.ProjectFiles;
import dev.behaviorlock.npm.tree.PackagePaths;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The lockfiles of a commit or a directory, with the files beside them that decide what is installed or accepted. */
public record ProjectTree(String label, SortedMap<String, Listed> files, Function<String, ProjectFiles> reader) {
    private static final int MAX_FILES = 5_000_000;

    /** The files beside a lockfile that count. actions/common.sh repeats all names that are watched here. */
    public static final Set<String> COMPANIONS = Set.of(
            "package.json",
            "package-lock.json",
            "pnpm-workspace.yaml",
            ".yarnrc",
            ".yarnrc.yml",
            "bunfig.toml",
            ProjectFiles.NPMRC,
            ProjectFiles.POLICY,
            LockContent.FILE);

    /** The id is git's, and empty for a file on disk. */
    record Listed(String id, Supplier<byte[]> content) {}

    /** Lists a commit. Its paths begin at the repository's root. */
    public static ProjectTree inGit(GitRepository repository, String revision, Path root) {
        SortedMap<String, Listed> files = new TreeMap<>();
        for (TreeEntry entry : repository.list(repository.resolve(revision), MAX_FILES)) {
            if (isWatched(entry.path())) {
                files.put(
                        entry.path(),
                        new Listed(entry.mode() + entry.id(), () -> repository.blob(entry, Lockfile.MAX_BYTES)));
            }
        }
        return new ProjectTree(revision, files, path -> ProjectFiles.inGit(revision, root, path));
    }

    /**
     * Lists a directory, without following links or entering another repository.
     *
     * @param workingDirectory where the paths in reports begin
     */
    public static ProjectTree onDisk(Path root, Path workingDirectory) {
        SortedMap<String, Listed> files = new TreeMap<>();
        try {
            Files.walkFileTree(root.toRealPath(), new SimpleFileVisitor<>() {
                private final Path top = root.toRealPath();

                @Override
                public FileVisitResult preVisitDirectory(Path directory, BasicFileAttributes attributes) {
                    boolean foreign = directory.endsWith("node_modules")
                            || directory.endsWith(".git")
                            || Files.exists(directory.resolve(".git"));
                    return foreign && !directory.equals(top) ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
                }

                @Override
                public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                    String path = PackagePaths.relative(top, file);
                    if (isWatched(path)) {
                        Supplier<byte[]> content =
                                () -> RegularFiles.read(file, Lockfile.MAX_BYTES, LinkOption.NOFOLLOW_LINKS);
                        files.put(path, new Listed("", content));
                    }
                    return FileVisitResult.CONTINUE;
                }
            });
        } catch (IOException e) {
            throw FileException.of("list", root, e);
        }
        return new ProjectTree(
                root.toString(),
                files,
                path -> files.containsKey(path)
                        ? ProjectFiles.onDisk(root.resolve(directoryOf(path)), workingDirectory, fileName(path))
                        : ProjectFiles.absent(root.toString(), path));
    }

    private static boolean isWatched(String path) {
        return (Lockfile.NAMES.contains(fileName(path)) || COMPANIONS.contains(fileName(path)) || isUsedFromAbove(path))
                && !("/" + path).contains("/node_modules/");
    }

    /** A workspace's manifest and a patch may lie anywhere below the lockfile. */
    private static boolean isUsedFromAbove(String path) {
        return ProjectDirectory.MANIFESTS.contains(fileName(path)) || path.endsWith(".patch") || path.endsWith(".diff");
    }

    /** Returns the lockfiles that a package manager would install from, the shallowest first. */
    public List<String> lockfiles() {
        return files.keySet().stream()
                .filter(path -> Lockfile.NAMES.contains(fileName(path)))
                .filter(path -> !Lockfile.isOverridden(fileName(path), other -> has(directoryOf(path) + other)))
                .sorted(Comparator.comparingInt(path -> path.split("/", -1).length))
                .toList();
    }

    public boolean has(String path) {
        return files.containsKey(path);
    }

    public Optional<byte[]> content(String path) {
        return Optional.ofNullable(files.get(path)).map(file -> file.content().get());
    }

    /** Reads the project of a lockfile, which this side need not have. */
    public ProjectFiles project(String lockfile) {
        return reader.apply(lockfile);
    }

    /** A file that cannot be read counts as different, so that its review says why. */
    boolean differs(ProjectTree other, String path) {
        Listed here = files.get(path);
        Listed there = other.files.get(path);
        if (here == null || there == null) {
            return has(path) != other.has(path);
        }
        if (!here.id().isEmpty() && !there.id().isEmpty()) {
            return !here.id().equals(there.id());
        }
        try {
            return !Arrays.equals(here.content().get(), there.content().get());
        } catch (BehaviorLockException e) {
            return true;
        }
    }

    boolean differsBeside(ProjectTree other, String lockfile) {
        String directory = directoryOf(lockfile);
        return COMPANIONS.stream().anyMatch(name -> differs(other, directory + name))
                || Stream.concat(files.keySet().stream(), other.files.keySet().stream())
                        .anyMatch(path -> path.startsWith(directory) && isUsedFromAbove(path) && differs(other, path));
    }
}
