package dev.behaviorlock.npm;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.engine.Policy;
import dev.behaviorlock.npm.review.ProjectFiles;
import dev.behaviorlock.npm.update.UpdateScope;
import dev.behaviorlock.npm.update.UpdateSide;
import java.nio.file.Path;
import java.util.Optional;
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
    private final UpdateScope scope;

    private DependencyUpdate(UpdateScope scope) {
        this.scope = scope;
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
        return scope.policy().get();
    }

    UpdateScope scope() {
        return scope;
    }

    @Override
    public String toString() {
        return scope.baseLabel() + " to " + scope.headLabel();
    }

    /** Builds a {@link DependencyUpdate}. Each side is a file, a revision or bytes; the last that was set counts. */
    public static final class Builder {
        private @Nullable UpdateSide base;
        private @Nullable UpdateSide head;
        private boolean allLockfiles;
        private Path directory = Path.of("");
        private @Nullable String lockfile;

        private Builder() {}

        /**
         * Takes the base from a lockfile, or from the lockfile in a directory. The policy and {@code .npmrc} beside it
         * are used if it has a lockfile's usual name and lies outside the head's directory.
         */
        public Builder baseFile(Path file) {
            base = new UpdateSide.OnDisk(file);
            return this;
        }

        /** Takes the base from a git revision. If it has no lockfile, every package of the head is new. */
        public Builder baseRevision(String revision) {
            base = new UpdateSide.Revision(revision);
            return this;
        }

        /**
         * Takes the base from a lockfile's bytes, of which it keeps a copy. The format is told from the content; the name is
         * for reports, and no file is read.
         */
        public Builder baseContent(String name, byte[] content) {
            base = new UpdateSide.InMemory(ProjectFiles.inMemory(name, content.clone()));
            return this;
        }

        /** Takes the head from a lockfile, or from the lockfile in a directory. */
        public Builder headFile(Path file) {
            head = new UpdateSide.OnDisk(file);
            return this;
        }

        /** Takes the head from a git revision. */
        public Builder headRevision(String revision) {
            head = new UpdateSide.Revision(revision);
            return this;
        }

        /** Takes the head from a lockfile's bytes, as {@link #baseContent} does. */
        public Builder headContent(String name, byte[] content) {
            head = new UpdateSide.InMemory(ProjectFiles.inMemory(name, content.clone()));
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
         * With true, takes every lockfile that the change touches, in the whole repository or below two directories. The policy is
         * then the one at the base's root.
         */
        public Builder allLockfiles(boolean all) {
            this.allLockfiles = all;
            return this;
        }

        /**
         * Reads both sides. A lockfile that has moved in the repository is compared with what it was.
         *
         * @throws dev.behaviorlock.api.BehaviorLockException if a file or a revision cannot be read, or the head has no lockfile
         * @throws IllegalStateException if a side was not set
         */
        public DependencyUpdate build() {
            if (base == null || head == null) {
                throw new IllegalStateException("a review needs a base and a head");
            }
            Path root = directory.toAbsolutePath().normalize();
            if (allLockfiles && lockfile != null) {
                throw new BehaviorLockException("A review takes one named lockfile or all of them.")
                        .onCommandLine("Leave out --lockfile or --all-lockfiles.");
            }
            return new DependencyUpdate(
                    allLockfiles ? UpdateScope.ofAll(base, head, root) : UpdateScope.ofOne(base, head, root, lockfile));
        }
    }
}
