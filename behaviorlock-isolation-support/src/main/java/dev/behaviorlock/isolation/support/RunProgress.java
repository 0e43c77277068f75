package dev.behaviorlock.isolation.support;

import dev.behaviorlock.api.isolation.Restriction;
import dev.behaviorlock.api.isolation.RunOutcome;
import dev.behaviorlock.api.isolation.RunResult;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** How far a run has come, and the first thing that went wrong with it. */
final class RunProgress {
    enum Event {
        READY,
        STEPS_ENDED,
        SUPERVISOR_ENDED,
        TRACE_ENDED,
        STOPPED,
        KILLING
    }

    private final Set<Event> events = EnumSet.noneOf(Event.class);
    private RunOutcome outcome = RunOutcome.COMPLETED;
    private @Nullable Restriction exceeded;
    private String detail = "";

    synchronized void mark(Event event) {
        events.add(event);
        notifyAll();
    }

    synchronized boolean has(Event event) {
        return events.contains(event);
    }

    /** Returns whether one of the events happened in time. */
    synchronized boolean await(long nanos, Event... any) throws InterruptedException {
        Workers.checkInterrupt();
        long start = System.nanoTime();
        while (Collections.disjoint(events, List.of(any))) {
            long left = nanos - (System.nanoTime() - start);
            if (left <= 0) {
                return false;
            }
            TimeUnit.NANOSECONDS.timedWait(this, left);
        }
        return true;
    }

    synchronized void stop(RunOutcome outcome, @Nullable Restriction exceeded, String detail) {
        if (!has(Event.STOPPED)) {
            this.outcome = outcome;
            this.exceeded = exceeded;
            this.detail = detail;
            mark(Event.STOPPED);
        }
    }

    void exceed(Restriction limit, String detail) {
        stop(RunOutcome.LIMIT_EXCEEDED, limit, detail);
    }

    synchronized RunResult.Builder result() {
        return RunResult.builder().outcome(outcome).exceeded(exceeded).detail(detail);
    }
}
