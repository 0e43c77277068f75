package dev.behaviorlock.git;

import dev.behaviorlock.api.BehaviorLockException;
import org.jspecify.annotations.Nullable;

/** A repository could not be read as asked. */
public final class GitException extends BehaviorLockException {
    private static final long serialVersionUID = 1L;

    /** What went wrong. */
    public enum Kind {
        /** The directory holds no repository that can be read. */
        NO_REPOSITORY,
        /** A revision names no commit, or several. */
        UNKNOWN_REVISION,
        /** An object is not in the repository's own store. */
        MISSING_OBJECT,
        /** An object or ref is malformed, or does not hash to its id. */
        CORRUPT,
        /** A bound was passed. */
        TOO_LARGE
    }

    private final Kind kind;

    GitException(Kind kind, String message) {
        this(kind, message, null);
    }

    GitException(Kind kind, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.kind = kind;
    }

    /** Returns what went wrong. */
    public Kind kind() {
        return kind;
    }
}
