package dev.behaviorlock.evidence;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.text.Printable;
import org.jspecify.annotations.Nullable;

/** A key cannot be used. The message never quotes the key's file. */
public final class KeyException extends BehaviorLockException {
    private static final long serialVersionUID = 1L;

    private final boolean needsPassword;

    KeyException(String message, @Nullable Throwable cause) {
        this(message, cause, false);
    }

    KeyException(String message, @Nullable Throwable cause, boolean needsPassword) {
        super(Printable.line(message), cause);
        this.needsPassword = needsPassword;
    }

    /** Returns whether the key is encrypted, and its password was missing or wrong. */
    public boolean needsPassword() {
        return needsPassword;
    }
}
