package dev.behaviorlock.npm.update;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.Notice;
import dev.behaviorlock.api.NoticeKind;
import dev.behaviorlock.engine.Policy;
import dev.behaviorlock.git.GitException;
import dev.behaviorlock.git.GitRepository;
import dev.behaviorlock.npm.review.ProjectFiles;
import dev.behaviorlock.npm.tree.PackagePaths;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The lockfiles of one review.
 *
 * @param policy reads the base's policy for the whole review
 * @param failures why a lockfile that changed cannot be reviewed, by its path
 * @param unreviewed lockfiles that changed and that the caller did not ask for
 * @param all whether the caller asked for every lockfile
 */
public record UpdateScope(
        String baseLabel,
        String headLabel,
        Supplier<Optional<Policy>> policy,
        List<ProjectPair> pairs,
        SortedMap<String, BehaviorLockException> failures,
        List<String> unreviewed,
        List<Notice> notes,
        boolean all) {

    /** Reads the one project of each side. Between revisions it follows a move, and finds what else changed. */
    public static UpdateScope ofOne(UpdateSide base, UpdateSide head, Path directory, @Nullable String lockfile) {
        ProjectFiles before = base.read(directory, lockfile);
        ProjectFiles after = head.read(directory, lockfile);
        List<String> unreviewed = new ArrayList<>();
        List<Notice> notes = new ArrayList<>();
        Optional<String> movedFrom = Optional.empty();
        Path root = directory;
        if (base instanceof UpdateSide.Revision || head instanceof UpdateSide.Revision) {
            try (GitRepository repository = GitRepository.discover(directory)) {
                root = repository.workTree().orElse(directory);
                // A work tree can be large, so it is searched only when a move is the likely reason for a missing base.
                boolean mayHaveMoved = head instanceof UpdateSide.OnDisk && before.content() == null;
                if (base instanceof UpdateSide.Revision old && (head instanceof UpdateSide.Revision || mayHaveMoved)) {
                    ProjectTree older = ProjectTree.inGit(repository, old.name(), root);
                    ProjectTree newer = head instanceof UpdateSide.Revision current
                            ? ProjectTree.inGit(repository, current.name(), root)
                            : ProjectTree.onDisk(root, root);
                    LockfileChanges changes = new LockfileChanges(older, newer);
                    if (after.content() == null) {
                        after = changes.destination(before.lockfile())
                                .map(newer::project)
                                .orElse(after);
                    }
                    movedFrom = changes.origin(pathIn(root, after));
                    before = movedFrom.map(older::project).orElse(before);
                    unreviewed.addAll(changes.changed());
                    unreviewed.addAll(changes.removed());
                    unreviewed.removeAll(List.of(before.lockfile(), pathIn(root, after)));
                }
            } catch (GitException e) {
                notes.add(NoticeKind.OTHER_LOCKFILES_UNKNOWN.of(String.valueOf(e.getMessage())));
            }
        }
        if (after.content() == null) {
            throw ProjectFiles.missing(after.label(), lockfile);
        }
        ProjectPair pair = ProjectPair.of(after.lockfile(), movedFrom, before, after, !before.liesWithin(after), root);
        return new UpdateScope(
                before.label(),
                after.label(),
                () -> policyOf(pair.base()),
                List.of(pair),
                new TreeMap<>(),
                head instanceof UpdateSide.Revision ? unreviewed : List.of(),
                notes,
                false);
    }

    private static String pathIn(Path root, ProjectFiles files) {
        Path directory = files.directory();
        return directory == null || !directory.startsWith(root)
                ? files.lockfile()
                : PackagePaths.relative(root, directory.resolve(PackagePaths.fileName(files.lockfile())));
    }

    /** Returns the policy that a side has for its project. */
    public static Optional<Policy> policyOf(ProjectFiles side) {
        return Optional.ofNullable(side.policy()).map(bytes -> Policy.parse(bytes, side.describe(ProjectFiles.POLICY)));
    }

    /** Reads every project that the change touches: in the whole repository, or below two directories. */
    public static UpdateScope ofAll(UpdateSide base, UpdateSide head, Path directory) {
        if (base instanceof UpdateSide.Revision || head instanceof UpdateSide.Revision) {
            try (GitRepository repository = GitRepository.discover(directory)) {
                Path root = repository.workTree().orElse(directory);
                Function<UpdateSide, ProjectTree> tree = side -> side instanceof UpdateSide.Revision revision
                        ? ProjectTree.inGit(repository, revision.name(), root)
                        : ProjectTree.onDisk(workTree(side, directory, root), root);
                return ofTrees(tree.apply(base), tree.apply(head), true, root);
            }
        }
        Path before = directoryOf(base, directory);
        Path after = directoryOf(head, directory);
        boolean trustsBase = !ProjectFiles.real(before).startsWith(ProjectFiles.real(after));
        return ofTrees(
                ProjectTree.onDisk(before, directory), ProjectTree.onDisk(after, directory), trustsBase, directory);
    }

    private static UpdateScope ofTrees(ProjectTree base, ProjectTree head, boolean trustsBase, Path root) {
        LockfileChanges changes = new LockfileChanges(base, head);
        List<ProjectPair> pairs = new ArrayList<>();
        SortedMap<String, BehaviorLockException> failures = new TreeMap<>();
        List<Notice> notes = new ArrayList<>();
        for (String path : changes.affected()) {
            try {
                Optional<String> origin = changes.origin(path);
                ProjectFiles before = base.project(origin.orElse(path));
                pairs.add(ProjectPair.of(path, origin, before, head.project(path), trustsBase, root));
            } catch (BehaviorLockException e) {
                failures.put(path, e);
            }
        }
        for (String path : changes.removed()) {
            if (changes.leavesUnpinned(path)) {
                failures.put(
                        path,
                        new BehaviorLockException(
                                "it was removed and its package.json was not, so nothing pins"
                                        + " what is installed there. If that is meant, list it under `ignoredLockfiles` in the base's policy"));
            } else {
                notes.add(NoticeKind.LOCKFILE_REMOVED.of(path));
            }
        }
        Optional<byte[]> policy = base.content(ProjectFiles.POLICY).filter(bytes -> trustsBase);
        Supplier<Optional<Policy>> parsed =
                () -> policy.map(bytes -> Policy.parse(bytes, base.label() + ":" + ProjectFiles.POLICY));
        return new UpdateScope(base.label(), head.label(), parsed, pairs, failures, List.of(), notes, true);
    }

    private static Path directoryOf(UpdateSide side, Path workingDirectory) {
        if (side instanceof UpdateSide.OnDisk disk && Files.isDirectory(workingDirectory.resolve(disk.path()))) {
            return workingDirectory.resolve(disk.path()).normalize();
        }
        throw new BehaviorLockException("A review of all lockfiles takes revisions or directories, not a lockfile.");
    }

    private static Path workTree(UpdateSide side, Path workingDirectory, Path root) {
        if (!ProjectFiles.real(directoryOf(side, workingDirectory)).equals(root)) {
            throw new BehaviorLockException(
                    "All lockfiles of a revision can be compared only with the repository's root, " + root + ".");
        }
        return root;
    }
}
