package example.unshare;

import dev.behaviorlock.api.isolation.Restriction;
import dev.behaviorlock.api.isolation.RunOutcome;
import dev.behaviorlock.api.isolation.RunResult;
import org.jspecify.annotations.Nullable;

/** Why a run must end early. Any thread may give a cause, and the first one stands. */
final class Ending {
    private RunOutcome outcome = RunOutcome.COMPLETED;
    private @Nullable Restriction exceeded;
    private String detail = "";

    synchronized void stop(RunOutcome outcome, String detail) {
        if (!isEarly()) {
            this.outcome = outcome;
            this.detail = detail;
        }
    }

    synchronized void exceed(Restriction limit) {
        if (!isEarly()) {
            exceeded = limit;
            stop(RunOutcome.LIMIT_EXCEEDED, "the run passed its " + limit + " limit");
        }
    }

    synchronized boolean isEarly() {
        return outcome != RunOutcome.COMPLETED;
    }

    synchronized RunResult.Builder result() {
        return RunResult.builder().outcome(outcome).exceeded(exceeded).detail(detail);
    }
}
