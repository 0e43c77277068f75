package dev.behaviorlock.npm.syntax;

import dev.behaviorlock.api.BehaviorLockException;

/** A lockfile or a settings file cannot be used. The message names the file, the cause and, where there is one, the line. */
public final class DocumentException extends BehaviorLockException {
    private static final long serialVersionUID = 1L;

    public DocumentException(String message) {
        super(message);
    }
}
