package dev.behaviorlock.isolation.support;

import dev.behaviorlock.api.isolation.Limits;
import dev.behaviorlock.api.isolation.Restriction;
import dev.behaviorlock.api.isolation.RunOutcome;
import dev.behaviorlock.api.isolation.RunRequest;
import dev.behaviorlock.api.isolation.RunResult;
import dev.behaviorlock.api.text.Printable;
import dev.behaviorlock.isolation.support.RunProgress.Event;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;

/**
 * Reads a sandbox's streams within their limits, and decides when and how its run ends. A backend calls, in order:
 * {@link #readTrace}, {@link #awaitReady}, {@link #readOutput}, then releases the workload, {@link #awaitEnd},
 * kills what is left, {@link #drain} and {@link #result}.
 */
public final class RunMonitor implements AutoCloseable {
    private static final long TICK = TimeUnit.MILLISECONDS.toNanos(50);
    private static final int CHUNK = 1 << 16;
    private static final int LONGEST_LINE = 64 << 20;
    private static final long LARGEST_ARRAY = Integer.MAX_VALUE - 2L * CHUNK;
    private static final int EAGER_READS = 2000;

    private final RunRequest request;
    private final Limits limits;
    private final RunProgress state = new RunProgress();
    private final ConnectionLedger ledger = new ConnectionLedger();
    private final TraceWriter writer;
    private final TraceFollower follower;
    private final ByteArrayOutputStream stdout = new ByteArrayOutputStream();
    private final ByteArrayOutputStream stderr = new ByteArrayOutputStream();
    private final AtomicLong outputBytes = new AtomicLong();
    private final List<Thread> readers = new CopyOnWriteArrayList<>();
    private final Runnable stopListening;

    /** Begins to watch for the revocation of the request's capabilities. */
    public RunMonitor(RunRequest request) {
        this.request = request;
        this.limits = request.capabilities().limits();
        this.writer = new TraceWriter(request, state);
        this.follower = new TraceFollower(request, state, writer);
        this.stopListening = request.capabilities()
                .onRevoke(() -> state.stop(RunOutcome.CANCELLED, null, "the capabilities were revoked"));
    }

    /** Reads the tracer's output to its end on another thread. It goes on past the limit, or the tracer would stall. */
    public void readTrace(InputStream trace) {
        readers.add(Workers.start("trace", () -> {
            try (trace) {
                pump(trace);
            } catch (IOException | RuntimeException e) {
                stop(RunOutcome.TRACE_INCOMPLETE, "the trace could not be read: " + e.getMessage());
            } finally {
                follower.release();
                writer.drain(true);
                state.mark(Event.TRACE_ENDED);
            }
        }));
    }

    private void pump(InputStream trace) throws IOException {
        byte[] chunk = new byte[CHUNK];
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        long reads = 0;
        for (int length; (length = trace.read(chunk)) >= 0; ) {
            int start = 0;
            for (int at = 0; at < length; at++) {
                if (chunk[at] == '\n') {
                    line.write(chunk, start, at - start);
                    follower.accept(TraceLine.of(line.toString(StandardCharsets.ISO_8859_1)));
                    line.reset();
                    start = at + 1;
                }
            }
            line.write(chunk, start, length - start);
            if (line.size() > LONGEST_LINE) {
                exceed(Restriction.TRACE, "one line of the trace passed " + LONGEST_LINE + " bytes");
                writer.drain(false);
                writer.abandon();
                line.reset();
            }
            writer.drain(false);
            // strace writes twice for each call. Waking for each write takes a core from a busy workload.
            if (++reads > EAGER_READS && length < CHUNK / 8) {
                LockSupport.parkNanos(1_000_000);
            }
        }
    }

    /** Reads the steps' standard output and error to their ends on other threads. */
    public void readOutput(InputStream out, InputStream err) {
        readers.add(Workers.start("stdout", () -> collect(out, stdout)));
        readers.add(Workers.start("stderr", () -> collect(err, stderr)));
    }

    private void collect(InputStream stream, ByteArrayOutputStream kept) {
        long limit = Math.min(limits.outputBytes(), LARGEST_ARRAY);
        byte[] chunk = new byte[CHUNK / 4];
        try (stream) {
            for (int length; (length = stream.read(chunk)) >= 0; ) {
                long room = Math.max(0, limit - outputBytes.getAndAdd(length));
                kept.write(chunk, 0, (int) Math.min(length, room));
                if (length > room) {
                    exceed(Restriction.OUTPUT, "the output passed its limit of " + limit + " bytes");
                }
            }
        } catch (IOException e) {
            stop(RunOutcome.BACKEND_FAILURE, "the output could not be read: " + e.getMessage());
        }
    }

    /** Returns the supervisor's pid as the trace numbers it, or 0 if it did not get ready. */
    public long awaitReady(Duration patience) throws InterruptedException {
        state.await(patience.toNanos(), Event.READY, Event.TRACE_ENDED);
        return follower.supervisor();
    }

    /**
     * Waits until no process is left, the grace period is over, or the run must stop. The wall time starts now.
     *
     * @param watchdog called every 50 ms, to check the limits that the backend measures
     */
    public void awaitEnd(Runnable watchdog) throws InterruptedException {
        long start = System.nanoTime();
        awaitEnd(watchdog, () -> System.nanoTime() - start);
    }

    /** The same, by a clock that gives the nanoseconds since the workload's release. */
    public void awaitEnd(Runnable watchdog, LongSupplier clock) throws InterruptedException {
        long wallTime = TimeUnit.NANOSECONDS.convert(limits.wallTime());
        long grace = TimeUnit.NANOSECONDS.convert(request.grace());
        long stepsEnded = -1;
        while (!state.await(TICK, Event.SUPERVISOR_ENDED, Event.TRACE_ENDED, Event.STOPPED)) {
            watchdog.run();
            long elapsed = clock.getAsLong();
            if (stepsEnded < 0 && state.has(Event.STEPS_ENDED)) {
                stepsEnded = elapsed;
            }
            if (stepsEnded >= 0 && elapsed - stepsEnded >= grace) {
                break;
            }
            if (elapsed >= wallTime) {
                stop(
                        RunOutcome.TIMED_OUT,
                        "the run passed its wall time of " + EnforcementTable.time(limits.wallTime()));
            }
        }
        state.mark(Event.KILLING);
    }

    /** Ends the run for passing a limit, unless something else ended it first. */
    public void exceed(Restriction limit, String detail) {
        state.exceed(limit, detail);
    }

    /** Ends the run for passing the limit on memory. */
    public void exceedMemory() {
        exceed(Restriction.MEMORY, "the run passed its memory limit of " + Printable.size(limits.memoryBytes()));
    }

    /** Ends the run for filling a scratch directory. */
    public void exceedDisk(String directory) {
        exceed(Restriction.DISK, directory + " reached its limit of " + Printable.size(limits.diskBytes()));
    }

    /** Ends the run for a file that is too large to bring back. */
    public void exceedOutput(String path) {
        exceed(
                Restriction.OUTPUT,
                path + " is larger than its limit of " + request.outputs().get(path) + " bytes");
    }

    /** Ends the run if this is more processor time than it may use. */
    public void checkProcessorTime(Duration used) {
        if (used.compareTo(limits.cpuTime()) > 0) {
            exceed(Restriction.CPU, "the run passed its processor time of " + EnforcementTable.time(limits.cpuTime()));
        }
    }

    /** Ends the run with an outcome other than a passed limit, unless something else ended it first. */
    public void stop(RunOutcome outcome, String detail) {
        state.stop(outcome, null, detail);
    }

    /** Returns whether something has ended the run early. A workload must not be released then. */
    public boolean isStopped() {
        return state.has(Event.STOPPED);
    }

    /** Returns whether the trace has shown the supervisor's end. */
    public boolean hasSupervisorEnded() {
        return state.has(Event.SUPERVISOR_ENDED);
    }

    /** Returns the record in which a gateway notes what the workload addressed. */
    public ConnectionLedger ledger() {
        return ledger;
    }

    /** Returns whether every stream came to its end in time. */
    public boolean drain(Duration patience) {
        return readers.stream().allMatch(reader -> Workers.join(reader, patience));
    }

    /**
     * Returns the result, but for its outputs and enforcement report. It is complete only if the trace
     * shows the end of every step and of the supervisor.
     */
    public RunResult.Builder result() {
        if (!state.has(Event.TRACE_ENDED) || !state.has(Event.SUPERVISOR_ENDED)) {
            stop(RunOutcome.TRACE_INCOMPLETE, "the trace ended before the workload did");
        } else if (!state.has(Event.STEPS_ENDED)) {
            stop(RunOutcome.BACKEND_FAILURE, "the supervisor ended before the last step did");
        }

        StepErrors errors = new StepErrors(stderr.toByteArray(), request.steps().size());
        return follower.result(errors, ledger.denials())
                .connections(ledger.connections())
                .stdout(stdout.toByteArray())
                .stderr(errors.bytes());
    }

    @Override
    public void close() {
        stopListening.run();
        writer.abandon();
    }
}
