package dev.behaviorlock.npm.review;

import static dev.behaviorlock.npm.project.ProjectDirectory.blob;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.Digest;
import dev.behaviorlock.common.files.FileException;
import dev.behaviorlock.common.files.LocalPaths;
import dev.behaviorlock.common.files.RegularFiles;
import dev.behaviorlock.common.files.TextFiles;
import dev.behaviorlock.git.GitRepository;
import dev.behaviorlock.npm.lockfile.Lockfile;
import dev.behaviorlock.npm.project.InstallSettings;
import dev.behaviorlock.npm.project.PackageManager;
import dev.behaviorlock.npm.project.ProjectDirectory;
import dev.behaviorlock.npm.tree.PackagePaths;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The files of one side of a review that matter, read from a directory or from git's objects.
 *
 * @param label what the user called this side
 * @param commit the commit's full id, or empty for files on disk
 * @param directory the real path of the lockfile's directory, for files on disk
 * @param lockfile its path as reports give it
 * @param content null for a commit that has no lockfile
 * @param beside the project's other files
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared, and a lockfile is too large to copy.
public record ProjectFiles(
        String label,
        String commit,
        @Nullable Path directory,
        String lockfile,
        byte @Nullable [] content,
        byte @Nullable [] policy,
        byte @Nullable [] npmrc,
        ProjectDirectory beside) {

    public static final String POLICY = "behaviorlock.policy.json";
    public static final String NPMRC = ".npmrc";

    private static final int MAX_SETTINGS_BYTES = 4 << 20;

    /** Reads a lockfile, or a directory's one lockfile. Paths in reports are relative to the working directory. */
    public static ProjectFiles onDisk(Path given, Path workingDirectory, @Nullable String name) {
        boolean sameSystem = given.getFileSystem().equals(workingDirectory.getFileSystem());
        Path path = (sameSystem ? workingDirectory.resolve(given) : given.toAbsolutePath()).normalize();
        boolean isDirectory = Files.isDirectory(path);
        Path directory = isDirectory ? path : Objects.requireNonNull(path.getParent());
        Path file = path;
        if (isDirectory) {
            String found = choose(
                    candidate -> Files.exists(directory.resolve(candidate), LinkOption.NOFOLLOW_LINKS),
                    name,
                    path.toString());
            if (found == null) {
                throw missing(path.toString(), name);
            }
            file = directory.resolve(found);
        }
        // A link that a pull request made must not be followed out of the project. One that the user named may be.
        byte[] content = isDirectory
                ? RegularFiles.read(file, Lockfile.MAX_BYTES, LinkOption.NOFOLLOW_LINKS)
                : RegularFiles.read(file, Lockfile.MAX_BYTES);
        Path shown = file.startsWith(workingDirectory) ? workingDirectory.relativize(file) : file;
        String label = PackagePaths.slashed(shown);
        if (!Lockfile.NAMES.contains(String.valueOf(file.getFileName()))) {
            return new ProjectFiles(label, "", real(directory), label, content, null, null, ProjectDirectory.NONE);
        }
        byte[] policy = settings(directory.resolve(POLICY));
        byte[] npmrc = settings(directory.resolve(NPMRC));
        ProjectDirectory beside = ProjectDirectory.onDisk(real(directory)).trusted(true);
        return new ProjectFiles(label, "", real(directory), label, content, policy, npmrc, beside);
    }

    /** Returns a side that has no such lockfile, and no settings. */
    public static ProjectFiles absent(String label, String lockfile) {
        return new ProjectFiles(label, "", null, lockfile, null, null, null, ProjectDirectory.NONE);
    }

    /** Takes a lockfile that the caller holds in memory, with no file beside it. */
    public static ProjectFiles inMemory(String name, byte[] content) {
        if (content.length > Lockfile.MAX_BYTES) {
            throw new BehaviorLockException(name + " is larger than the limit of " + Lockfile.MAX_BYTES + " bytes.");
        }
        return new ProjectFiles(name, "", null, name, content, null, null, ProjectDirectory.NONE);
    }

    private static byte @Nullable [] settings(Path file) {
        return Files.isRegularFile(file) ? RegularFiles.read(file, MAX_SETTINGS_BYTES) : null;
    }

    /**
     * Reads the project in a directory as a commit has it.
     *
     * @param path the lockfile's path from that directory, or null to find it there
     */
    public static ProjectFiles inGit(String revision, Path directory, @Nullable String path) {
        try (GitRepository repository = GitRepository.discover(LocalPaths.require(directory))) {
            String commit = repository.resolve(revision);
            Path root = repository.workTree().orElse(real(directory));
            Path named = real(directory).resolve(path == null ? "." : path).normalize();
            Path project = path == null ? named : named.getParent();
            if (project == null || !project.startsWith(root)) {
                throw new BehaviorLockException(named + " is outside the git repository at " + root + ".");
            }
            String inside = PackagePaths.relative(root, project);
            String prefix = inside.isEmpty() ? "" : inside + "/";
            String wanted = path == null ? null : String.valueOf(named.getFileName());
            String found = choose(name -> repository.find(commit, prefix + name).isPresent(), wanted, revision);
            byte[] policy = blob(repository, commit, prefix + POLICY, MAX_SETTINGS_BYTES);
            return new ProjectFiles(
                    revision,
                    commit,
                    null,
                    prefix + Objects.requireNonNullElse(found, ""),
                    found == null ? null : blob(repository, commit, prefix + found, Lockfile.MAX_BYTES),
                    policy != null ? policy : blob(repository, commit, POLICY, MAX_SETTINGS_BYTES),
                    blob(repository, commit, prefix + NPMRC, MAX_SETTINGS_BYTES),
                    ProjectDirectory.inCommit(directory, commit, prefix).trusted(true));
        }
    }

    public static Path real(Path path) {
        return FileException.attempt("read", path, () -> path.toRealPath());
    }

    /** With lockfiles of two package managers, guessing could review the one that is not installed from. */
    private static @Nullable String choose(Predicate<String> exists, @Nullable String wanted, String where) {
        if (wanted != null) {
            // If npm's two lockfiles differ, twin() has the other one reviewed too.
            boolean overridden = wanted.equals("package-lock.json") && exists.test("npm-shrinkwrap.json");
            return overridden ? "npm-shrinkwrap.json" : exists.test(wanted) ? wanted : null;
        }
        List<String> found = Lockfile.NAMES.stream()
                .filter(name -> exists.test(name) && !Lockfile.isOverridden(name, exists))
                .toList();
        if (found.size() > 1) {
            throw new BehaviorLockException(where + " has several lockfiles (" + String.join(", ", found)
                            + "). Name the one that you install from.")
                    .onCommandLine("Give it with --lockfile.");
        }
        return found.isEmpty() ? null : found.get(0);
    }

    public static BehaviorLockException missing(String where, @Nullable String name) {
        return new BehaviorLockException(where + " has no "
                        + (name != null
                                ? name
                                : "package-lock.json, npm-shrinkwrap.json, pnpm-lock.yaml, yarn.lock or bun.lock")
                        + ". Give the project's directory or its lockfile.")
                .onCommandLine("Run this in the project's directory, or name the lockfile with --lockfile.");
    }

    /** Whether whoever wrote the other side's directory could have written these files too. */
    public boolean liesWithin(ProjectFiles other) {
        return directory != null && other.directory != null && directory.startsWith(other.directory);
    }

    public ProjectFiles withoutSettings() {
        return new ProjectFiles(label, commit, directory, lockfile, content, null, null, beside.trusted(false));
    }

    /** Returns a name for one of this side's files in a message. */
    public String describe(String file) {
        return commit.isEmpty() ? file : label + ":" + file;
    }

    /** Identifies the commit, if there is one, and the lockfile's bytes. */
    public String fingerprint() {
        return (commit + " " + (content == null ? "" : Digest.of(content))).strip();
    }

    public Lockfile read(BiPredicate<String, String> inRegistry) {
        return content == null
                ? Lockfile.empty(lockfile)
                : Lockfile.read(new Lockfile.Source(content, this::describeBeside, beside, inRegistry), lockfile);
    }

    private String describeBeside(String name) {
        return describe(name.isEmpty() ? lockfile : pathOf(name));
    }

    private String pathOf(String name) {
        return PackagePaths.directoryOf(lockfile) + name;
    }

    private boolean isNamed(String name) {
        return lockfile.equals(pathOf(name));
    }

    /** Returns this side without the files beside its lockfile. */
    ProjectFiles alone() {
        return new ProjectFiles(label, commit, directory, lockfile, content, policy, npmrc, ProjectDirectory.NONE);
    }

    /** Returns the other of npm's two lockfiles, if the project has both and they differ. */
    Optional<ProjectFiles> twin() {
        String other = isNamed("package-lock.json")
                ? "npm-shrinkwrap.json"
                : isNamed("npm-shrinkwrap.json") ? "package-lock.json" : "";
        return Optional.ofNullable(beside.read(other))
                .filter(bytes -> !Arrays.equals(bytes, content))
                .map(bytes -> new ProjectFiles(label, commit, directory, pathOf(other), bytes, policy, npmrc, beside));
    }

    /** Returns the registries and tokens in the settings of the lockfile's own package manager, if they are trusted. */
    public Map<String, String> managerSettings(Path home, Map<String, String> environment) {
        PackageManager manager = PackageManager.NPM;
        if (isNamed("yarn.lock") && content != null) {
            boolean berry = TextFiles.decode(content).lines().anyMatch(line -> line.matches("[\"']?__metadata.*"));
            manager = berry ? PackageManager.YARN_BERRY : PackageManager.YARN_CLASSIC;
        } else if (isNamed("pnpm-lock.yaml")) {
            manager = PackageManager.PNPM;
        } else if (isNamed("bun.lock")) {
            manager = PackageManager.BUN;
        }
        return new InstallSettings(beside.isTrusted() ? beside : ProjectDirectory.NONE, manager, this::describeBeside)
                .registries()
                .effective(home, environment);
    }
}
