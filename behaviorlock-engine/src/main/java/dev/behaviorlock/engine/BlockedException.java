package dev.behaviorlock.engine;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.FailureReason;

/** The policy forbids running a package. None of its code was started. */
public final class BlockedException extends BehaviorLockException {
    private static final long serialVersionUID = 1L;

    /** Creates one whose message names the package and the part of the policy that blocks it. */
    public BlockedException(String message) {
        super(FailureReason.BLOCKED, message);
    }
}
