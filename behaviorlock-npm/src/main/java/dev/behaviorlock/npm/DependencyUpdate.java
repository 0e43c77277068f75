package dev.behaviorlock.npm;

import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.engine.Policy;
import dev.behaviorlock.npm.review.ProjectFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The two sides of a review, as they were when it was built. Git revisions are read from git's objects, so nothing is
 * checked out and nothing of the project is run.
 *
 * <pre>{@code
 * DependencyUpdate update = DependencyUpdate.builder().baseRevision("origin/main").headRevision("HEAD").build();
 * Policy policy = update.basePolicy().orElse(Policy.standard());
 * try (BehaviorLock lock = BehaviorLock.builder().policy(policy).build()) {
 *     int exitCode = lock.review(update).exitCode(policy.threshold());
 * }
 * }</pre>
 *
 * <p>The head is not trusted: its policy and its {@code .npmrc} are never used.
 */
public final class DependencyUpdate {
    private final ProjectFiles base;
    private final ProjectFiles head;
    private final List<String> notes;

    private DependencyUpdate(ProjectFiles base, ProjectFiles head, List<String> notes) {
        this.base = base;
        this.head = head;
        this.notes = List.copyOf(notes);
    }

    /** Returns a builder for a project in the working directory. */
    public static Builder builder() {
        return new Builder();
    }

    /**
     * Returns the base side's {@code behaviorlock.policy.json}, if it has one.
     *
     * @throws dev.behaviorlock.api.BehaviorLockException if that file is no valid policy
     */
    public Optional<Policy> basePolicy() {
        byte[] policy = base.policy();
        return policy == null
                ? Optional.empty()
                : Optional.of(Policy.parse(policy, base.describe(ProjectFiles.POLICY)));
    }

    ProjectFiles base() {
        return base;
    }

    ProjectFiles head() {
        return head;
    }

    /** Gives the report of a review its title, and what is to be said about the two sides. */
    Report present(Report report) {
        return report.toBuilder()
                .title("Dependencies from " + this)
                .notes(Stream.concat(notes.stream(), report.notes().stream()).toList())
                .build();
    }

    @Override
    public String toString() {
        return base.label() + " to " + head.label();
    }

    /** Builds a {@link DependencyUpdate}. Each side is a file, a revision or bytes; the last that was set counts. */
    public static final class Builder {
        private interface Side {
            ProjectFiles read(Path root);
        }

        private @Nullable Side base;
        private @Nullable Side head;
        private Path directory = Path.of("");
        private @Nullable String lockfile;

        private Builder() {}

        /**
         * Takes the base from a lockfile, or from the lockfile in a directory. The policy and {@code .npmrc} beside it
         * are used if it has a lockfile's usual name and lies outside the head's directory.
         */
        public Builder baseFile(Path file) {
            base = root -> ProjectFiles.onDisk(file, root, lockfile);
            return this;
        }

        /** Takes the base from a git revision. If it has no lockfile, every package of the head is new. */
        public Builder baseRevision(String revision) {
            base = root -> ProjectFiles.inGit(revision, root, lockfile);
            return this;
        }

        /**
         * Takes the base from a lockfile's bytes, of which it keeps a copy. The format is told from the content; the name is
         * for reports, and no file is read.
         */
        public Builder baseContent(String name, byte[] content) {
            byte[] copy = content.clone();
            base = root -> ProjectFiles.inMemory(name, copy);
            return this;
        }

        /** Takes the head from a lockfile, or from the lockfile in a directory. */
        public Builder headFile(Path file) {
            head = root -> ProjectFiles.onDisk(file, root, lockfile);
            return this;
        }

        /** Takes the head from a git revision. */
        public Builder headRevision(String revision) {
            head = root -> ProjectFiles.inGit(revision, root, lockfile);
            return this;
        }

        /** Takes the head from a lockfile's bytes, as {@link #baseContent} does. */
        public Builder headContent(String name, byte[] content) {
            byte[] copy = content.clone();
            head = root -> ProjectFiles.inMemory(name, copy);
            return this;
        }

        /** Sets the project's directory, from which files and the git repository are found. */
        public Builder directory(Path directory) {
            this.directory = directory;
            return this;
        }

        /** Names the lockfile within a revision or a directory, for a project that has several or lies elsewhere. */
        public Builder lockfile(@Nullable String path) {
            this.lockfile = path;
            return this;
        }

        /**
         * Reads both sides.
         *
         * @throws dev.behaviorlock.api.BehaviorLockException if a file or a revision cannot be read, or the head has no lockfile
         * @throws IllegalStateException if a side was not set
         */
        public DependencyUpdate build() {
            if (base == null || head == null) {
                throw new IllegalStateException("a review needs a base and a head");
            }
            Path root = directory.toAbsolutePath().normalize();
            ProjectFiles before = base.read(root);
            ProjectFiles after = head.read(root);
            if (after.content() == null) {
                throw ProjectFiles.missing(after.label(), lockfile);
            }
            List<String> notes = new ArrayList<>();
            if (before.content() == null) {
                notes.add(before.label() + " has no lockfile, so every package counts as added.");
            }
            if (before.liesWithin(after)) {
                before = before.withoutSettings();
            }
            noteIgnored(notes, ProjectFiles.POLICY, before.policy(), after.policy());
            noteIgnored(notes, ProjectFiles.NPMRC, before.npmrc(), after.npmrc());
            return new DependencyUpdate(before, after.withoutSettings(), notes);
        }

        private static void noteIgnored(
                List<String> notes, String name, byte @Nullable [] base, byte @Nullable [] head) {
            if (head != null && !Arrays.equals(base, head)) {
                notes.add("The head has a " + name
                        + " that is not the base's. It was not used: read that change yourself.");
            }
        }
    }
}
