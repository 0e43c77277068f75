package dev.behaviorlock.npm.lockfile;

import dev.behaviorlock.api.BehaviorLockException;

/** A lockfile cannot be read. The message names the file, the cause and, where there is one, the line. */
public final class LockfileException extends BehaviorLockException {
    private static final long serialVersionUID = 1L;

    LockfileException(String file, String problem) {
        super(file + " " + problem);
    }

    LockfileException(String file, int line, String problem) {
        this(file, line, problem, "Let the package manager write the lockfile again");
    }

    LockfileException(String file, int line, String problem, String remedy) {
        super(file + ", line " + line + ": " + problem + ". " + remedy + ".");
    }
}
