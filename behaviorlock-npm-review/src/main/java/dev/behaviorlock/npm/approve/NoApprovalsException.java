package dev.behaviorlock.npm.approve;

import dev.behaviorlock.api.BehaviorLockException;

/** The project's package manager would not obey a decision, or we cannot tell where it looks for one. */
final class NoApprovalsException extends BehaviorLockException {
    private static final long serialVersionUID = 1L;

    NoApprovalsException(String cause) {
        super("No decision can be read or recorded: " + cause);
    }
}
