package dev.behaviorlock.evidence;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.text.Printable;
import org.jspecify.annotations.Nullable;

/** A profile or bundle failed a check. The reason says which, and the message names what differs. */
public final class VerificationException extends BehaviorLockException {
    private static final long serialVersionUID = 1L;

    /** The check that failed. A later release may add reasons. */
    public enum Reason {
        /** A file is missing, too large, or no regular file. */
        UNREADABLE,
        /** A file does not have its format. */
        MALFORMED,
        /** The format or the normalizer is one that this release does not know. */
        UNSUPPORTED_VERSION,
        /** A file or a line does not have the size or digest that is recorded for it. */
        DIGEST_MISMATCH,
        /** The profile is not what its evidence gives. */
        REPLAY_MISMATCH,
        /** No trusted key signed it. */
        UNTRUSTED_KEY,
        /** It names a trusted key, and the signature is wrong. */
        BAD_SIGNATURE,
        /** It is valid, but about another package, commit or other claim than the expected one. */
        UNEXPECTED_SUBJECT
    }

    private final Reason reason;

    VerificationException(Reason reason, String message) {
        this(reason, message, null);
    }

    VerificationException(Reason reason, String message, @Nullable Throwable cause) {
        super(Printable.line(message), cause);
        this.reason = reason;
    }

    /** Gives a reason to a failure whose message is already complete. */
    VerificationException(Reason reason, BehaviorLockException cause) {
        super(String.valueOf(cause.getMessage()), cause);
        this.reason = reason;
    }

    /** Returns the check that failed. */
    public Reason reason() {
        return reason;
    }
}
