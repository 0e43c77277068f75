package dev.behaviorlock.quarantine;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.isolation.IsolationException;
import dev.behaviorlock.api.isolation.RunResult;
import dev.behaviorlock.api.isolation.SecurityIncidentException;
import dev.behaviorlock.common.json.JsonException;
import dev.behaviorlock.engine.BlockedException;
import dev.behaviorlock.git.GitException;
import dev.behaviorlock.quarantine.operation.OperationException;
import dev.behaviorlock.quarantine.operation.Reason;

/** Gives each way of not getting an answer its reason code. */
final class FailureReasons {
    static Reason of(BehaviorLockException failure) {
        return failure instanceof OperationException known
                ? known.reason()
                : Reason.blocked(code(failure), String.valueOf(failure.getMessage()));
    }

    /** Returns the code of a run that did not end by itself. */
    static String code(RunResult run) {
        return switch (run.outcome()) {
            case TIMED_OUT -> "timed-out";
            case LIMIT_EXCEEDED -> "limit-exceeded";
            default -> "run-incomplete";
        };
    }

    private static String code(BehaviorLockException failure) {
        if (failure instanceof GitException git) {
            return switch (git.kind()) {
                case NO_REPOSITORY, UNKNOWN_REVISION, MISSING_OBJECT -> "source-missing";
                case CORRUPT -> "source-corrupt";
                case TOO_LARGE -> "input-too-large";
            };
        }
        if (failure instanceof SecurityIncidentException) {
            return "security-incident";
        }
        if (failure instanceof IsolationException) {
            return "no-isolation";
        }
        if (failure instanceof BlockedException) {
            return "policy";
        }
        return failure instanceof JsonException ? "output-invalid" : "host-failure";
    }
}
