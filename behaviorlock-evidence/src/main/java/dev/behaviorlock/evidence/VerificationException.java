package dev.behaviorlock.evidence;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.FailureReason;
import dev.behaviorlock.api.text.Printable;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A profile or bundle failed a check. The reason says which, and the message names what differs. */
public final class VerificationException extends BehaviorLockException {
    private static final long serialVersionUID = 1L;

    /** The check that failed. The set is open: a later release may add reasons. */
    public record Reason(String id) implements Serializable {
        /** A file is missing, too large, or no regular file. */
        public static final Reason UNREADABLE = new Reason("unreadable");

        /** A file does not have its format. */
        public static final Reason MALFORMED = new Reason("malformed");

        /** The format or the normalizer is one that this release does not know. */
        public static final Reason UNSUPPORTED_VERSION = new Reason("unsupported-version");

        /** A file or a line does not have the size or digest that is recorded for it. */
        public static final Reason DIGEST_MISMATCH = new Reason("digest-mismatch");

        /** The profile is not what its evidence gives. */
        public static final Reason REPLAY_MISMATCH = new Reason("replay-mismatch");

        /** No trusted key signed it. */
        public static final Reason UNTRUSTED_KEY = new Reason("untrusted-key");

        /** It names a trusted key, and the signature is wrong. */
        public static final Reason BAD_SIGNATURE = new Reason("bad-signature");

        /** It is valid, but about another package, commit or other claim than the expected one. */
        public static final Reason UNEXPECTED_SUBJECT = new Reason("unexpected-subject");

        @Override
        public String toString() {
            return id;
        }
    }

    private final Reason reason;

    VerificationException(Reason reason, String message) {
        this(reason, message, null);
    }

    VerificationException(Reason reason, String message, @Nullable Throwable cause) {
        super(FailureReason.BAD_EVIDENCE, Printable.line(message), cause);
        this.reason = reason;
    }

    /** Gives a reason to a failure whose message is already complete. */
    VerificationException(Reason reason, BehaviorLockException cause) {
        super(FailureReason.BAD_EVIDENCE, String.valueOf(cause.getMessage()), cause);
        this.reason = reason;
    }

    /** Returns the check that failed. */
    public Reason reason() {
        return reason;
    }
}
