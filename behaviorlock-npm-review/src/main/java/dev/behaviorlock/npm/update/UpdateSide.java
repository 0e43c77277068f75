package dev.behaviorlock.npm.update;

import dev.behaviorlock.npm.review.ProjectFiles;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The base or the head as the caller gave it. */
public sealed interface UpdateSide {
    /** Reads the one project that it names. */
    ProjectFiles read(Path workingDirectory, @Nullable String lockfile);

    /** A git revision. */
    record Revision(String name) implements UpdateSide {
        @Override
        public ProjectFiles read(Path workingDirectory, @Nullable String lockfile) {
            return ProjectFiles.inGit(name, workingDirectory, lockfile);
        }
    }

    /** A lockfile or a directory. */
    record OnDisk(Path path) implements UpdateSide {
        @Override
        public ProjectFiles read(Path workingDirectory, @Nullable String lockfile) {
            return ProjectFiles.onDisk(path, workingDirectory, lockfile);
        }
    }

    /** A lockfile that was read already. */
    record InMemory(ProjectFiles files) implements UpdateSide {
        @Override
        public ProjectFiles read(Path workingDirectory, @Nullable String lockfile) {
            return files;
        }
    }
}
