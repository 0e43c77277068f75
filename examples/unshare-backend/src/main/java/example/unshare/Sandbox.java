package example.unshare;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.behaviorlock.api.isolation.Limits;
import dev.behaviorlock.api.isolation.OutputFile;
import dev.behaviorlock.api.isolation.RequestRefusedException;
import dev.behaviorlock.api.isolation.Restriction;
import dev.behaviorlock.api.isolation.RunOutcome;
import dev.behaviorlock.api.isolation.RunRequest;
import dev.behaviorlock.api.isolation.RunResult;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.InvalidPathException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;

/** The life of one sandbox. All of it is processes and their namespaces, so ending those leaves nothing. */
final class Sandbox implements AutoCloseable {
    static final long LARGEST_ARRAY = 2_000_000_000;

    private static final int PATIENCE_SECONDS = 60;
    private static final int REFUSED_BY_SETUP = 65;

    private final RunRequest request;
    private final Limits limits;
    private final Process tracer;
    private final Ending ending = new Ending();
    private final Trace trace;
    private final List<CompletableFuture<?>> readers = new ArrayList<>();
    private final ByteArrayOutputStream stdout = new ByteArrayOutputStream();
    private final ByteArrayOutputStream stderr = new ByteArrayOutputStream();
    private final ByteArrayOutputStream complaints = new ByteArrayOutputStream();
    private final AtomicLong printed = new AtomicLong();

    private interface Reading {
        void run() throws IOException;
    }

    Sandbox(RunRequest request, Process tracer) {
        this.request = request;
        this.limits = request.capabilities().limits();
        this.tracer = tracer;
        this.trace = new Trace(request, ending);
    }

    /** Throws only before the workload is released. */
    RunResult run() throws IOException, InterruptedException {
        inBackground(() -> trace.read(tracer.getInputStream()));
        inBackground(() -> complaints.write(tracer.getErrorStream().readNBytes(1 << 16)));
        Plan plan = new Plan(tracer.getOutputStream());
        prepare(plan);
        Inside inside = new Inside(trace.init());
        inside.verify();
        collect(inside.stream(1), stdout);
        collect(inside.stream(2), stderr);
        List<OutputFile> outputs = List.of();
        if (mayGoOn()) {
            plan.release();
            outputs = watch(inside);
        }
        end();
        return trace.addTo(ending.result())
                .stdout(stdout.toByteArray())
                .stderr(stderr.toByteArray())
                .outputs(outputs)
                .enforcement(Mechanisms.report(request.capabilities()))
                .build();
    }

    private void prepare(Plan plan) throws IOException, InterruptedException {
        String failure = "it did not get ready";
        try {
            plan.send(request);
            if (trace.ready.await(PATIENCE_SECONDS, SECONDS) && trace.init() != 0) {
                return;
            }
        } catch (IOException e) {
            failure = e.toString();
        }
        // A program that has closed its input is about to exit, and its exit code tells why.
        tracer.waitFor(1, SECONDS);
        end();
        String said = complaints.toString(UTF_8).strip();
        if (tracer.waitFor() == REFUSED_BY_SETUP) {
            throw new RequestRefusedException("an input could not be placed: " + said);
        }
        throw new IOException(said.isEmpty() ? failure : said);
    }

    private List<OutputFile> watch(Inside inside) throws InterruptedException {
        long released = System.nanoTime();
        while (mayGoOn() && !trace.over.await(50, MILLISECONDS)) {
            inside.measure(limits, ending);
            if (Duration.ofNanos(System.nanoTime() - released).compareTo(limits.wallTime()) > 0) {
                ending.stop(RunOutcome.TIMED_OUT, "the run passed its wall time of " + limits.wallTime());
            }
        }
        try {
            return ending.isEarly() ? List.of() : inside.outputs(request.outputs(), ending);
        } catch (IOException | InvalidPathException e) {
            ending.stop(RunOutcome.BACKEND_FAILURE, "an output could not be read: " + e.getMessage());
            return List.of();
        }
    }

    private boolean mayGoOn() {
        if (request.capabilities().isRevoked()) {
            ending.stop(RunOutcome.CANCELLED, "the capabilities were revoked");
        }
        return !ending.isEarly();
    }

    private void collect(InputStream stream, ByteArrayOutputStream kept) {
        inBackground(() -> {
            try (stream) {
                byte[] piece = new byte[1 << 14];
                for (int length; (length = stream.read(piece)) >= 0; ) {
                    long room = Math.max(0, Math.min(limits.outputBytes(), LARGEST_ARRAY) - printed.getAndAdd(length));
                    kept.write(piece, 0, (int) Math.min(length, room));
                    if (length > room) {
                        ending.exceed(Restriction.OUTPUT);
                    }
                }
            }
        });
    }

    private void inBackground(Reading reading) {
        Runnable task = () -> {
            try {
                reading.run();
            } catch (IOException | RuntimeException e) {
                ending.stop(RunOutcome.BACKEND_FAILURE, "the sandbox could not be read: " + e);
            }
        };
        readers.add(CompletableFuture.runAsync(task, work -> new Thread(work, "unshare-reader").start()));
    }

    /** The end of pid 1 ends its namespace. The tracer is left to write that down, and then exits by itself. */
    private void end() {
        tracer.descendants().filter(process -> process.pid() == trace.init()).forEach(ProcessHandle::destroyForcibly);
        if (trace.init() == 0 || !finishes(tracer.onExit())) {
            tracer.toHandle().destroyForcibly();
            ending.stop(RunOutcome.TRACE_INCOMPLETE, "the tracer had to be killed");
        }
        if (!finishes(CompletableFuture.allOf(readers.toArray(CompletableFuture<?>[]::new)))) {
            ending.stop(RunOutcome.TRACE_INCOMPLETE, "the sandbox's streams did not end");
        }
    }

    /** Waits through an interrupt, since clean-up must finish. */
    private static boolean finishes(CompletableFuture<?> work) {
        return work.thenApply(result -> true)
                .completeOnTimeout(false, PATIENCE_SECONDS, SECONDS)
                .join();
    }

    @Override
    public void close() {
        if (tracer.isAlive()) {
            end();
        }
        // This also closes our ends of its pipes.
        tracer.destroyForcibly();
    }
}
