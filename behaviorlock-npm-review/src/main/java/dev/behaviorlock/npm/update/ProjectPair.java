package dev.behaviorlock.npm.update;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.Notice;
import dev.behaviorlock.api.NoticeKind;
import dev.behaviorlock.git.GitRepository;
import dev.behaviorlock.npm.acceptance.LockContent;
import dev.behaviorlock.npm.lockfile.Lockfile;
import dev.behaviorlock.npm.review.ProjectFiles;
import dev.behaviorlock.npm.tree.PackagePaths;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One lockfile under review.
 *
 * @param path the head's lockfile within its revision or directory
 * @param movedFrom the base's, if it has another path
 * @param head without its settings, which are not trusted
 * @param trustsBase false when whoever wrote the head could have written the files beside the base
 * @param root the repository's work tree, or else the working directory
 */
public record ProjectPair(
        String path,
        Optional<String> movedFrom,
        ProjectFiles base,
        ProjectFiles head,
        boolean trustsBase,
        Path root,
        List<Notice> notes) {
    static ProjectPair of(
            String path,
            Optional<String> movedFrom,
            ProjectFiles before,
            ProjectFiles after,
            boolean trustsBase,
            Path root) {
        List<Notice> notes = new ArrayList<>();
        if (before.content() == null) {
            notes.add(NoticeKind.BASE_WITHOUT_LOCKFILE.of(before.label()));
        }
        movedFrom.ifPresent(from -> notes.add(NoticeKind.LOCKFILE_MOVED.of(from)));
        ProjectFiles base = trustsBase ? before : before.withoutSettings();
        noteIgnored(notes, ProjectFiles.POLICY, base.policy(), after.policy());
        noteIgnored(notes, ProjectFiles.NPMRC, base.npmrc(), after.npmrc());
        return new ProjectPair(path, movedFrom, base, after.withoutSettings(), trustsBase, root, List.copyOf(notes));
    }

    private static void noteIgnored(List<Notice> notes, String name, byte @Nullable [] base, byte @Nullable [] head) {
        if (head != null && !Arrays.equals(base, head)) {
            notes.add(NoticeKind.HEAD_SETTINGS_IGNORED.of(name));
        }
    }

    /** Returns this pair as if its lockfile were new. */
    public ProjectPair withoutOrigin() {
        return of(path, Optional.empty(), ProjectFiles.absent(base.label(), path), head, false, root);
    }

    /** Returns what the base's {@code behaviorlock.lock} accepts. */
    public Optional<LockContent> baseLock() {
        return trustsBase ? lockOf(base) : Optional.empty();
    }

    public Optional<LockContent> headLock() {
        return lockOf(head);
    }

    private Optional<LockContent> lockOf(ProjectFiles side) {
        String name = PackagePaths.directoryOf(side.lockfile()) + LockContent.FILE;
        if (side.commit().isEmpty()) {
            boolean isProject = Lockfile.NAMES.contains(PackagePaths.fileName(side.lockfile()));
            Path directory = side.directory();
            return directory == null || !isProject
                    ? Optional.empty()
                    : LockContent.read(directory.resolve(LockContent.FILE));
        }
        try (GitRepository repository = GitRepository.discover(root)) {
            return repository
                    .find(side.commit(), name)
                    .map(entry ->
                            LockContent.parse(repository.blob(entry, LockContent.MAX_BYTES), side.describe(name)));
        }
    }

    /** Returns the {@code behaviorlock.lock} on disk that will be committed beside the head's lockfile. */
    public Path lockOnDisk() {
        Path directory =
                head.commit().isEmpty() ? head.directory() : root.resolve(PackagePaths.directoryOf(head.lockfile()));
        if (directory == null || !Files.isDirectory(directory)) {
            throw new BehaviorLockException("There is no directory for the " + LockContent.FILE + " of "
                    + head.lockfile() + ". Check out the head, and accept there.");
        }
        return directory.resolve(LockContent.FILE);
    }
}
