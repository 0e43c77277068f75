package dev.behaviorlock.isolation.support.agent;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.behaviorlock.api.isolation.OutputFile;
import dev.behaviorlock.api.isolation.RunRequest;
import dev.behaviorlock.isolation.support.PerlMessage;
import dev.behaviorlock.isolation.support.RunMonitor;
import dev.behaviorlock.isolation.support.Supervisor;
import dev.behaviorlock.isolation.support.Workers;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.Uncheck;

/**
 * The host's end of {@code init.pl}. Orders are {@link PerlMessage}s. What comes back are frames of a kind, a length and
 * that many bytes:
 *
 * <ul>
 *   <li>{@code T}, {@code 1}, {@code 2}: part of the trace, standard output or standard error, or when empty its end;
 *   <li>{@code F}: the facts that answer {@code inspect}; {@code P}: why {@code place} failed, or nothing;
 *   <li>{@code U}: the processes killed for memory, the processor's microseconds, the full scratch directories,
 *       and the milliseconds since the release;
 *   <li>after {@code end}, for each output: {@code C} parts and then {@code O}, or {@code L} if it is too large, or
 *       {@code N} if it is no regular file; and last {@code Z}.
 * </ul>
 *
 * <p>Once the workload is released, the other end may be in its hands. So all that it sends is bounded, and nothing
 * that the run's own thread does waits for it to read.
 */
final class AgentConnection {
    private static final int LARGEST_FRAME = 1 << 20;
    private static final long LARGEST_OUTPUT = 1 << 30;
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    /** What may still arrive after the trace has passed its limit, until the workload is killed. */
    private static final long TRACE_IN_FLIGHT = 64 << 20;

    private final Enclosure.Streams agent;
    private final int slowdown;
    private final RunRequest request;
    private final RunMonitor monitor;
    private final PipedOutputStream trace = new PipedOutputStream();
    private final PipedOutputStream stdout = new PipedOutputStream();
    private final PipedOutputStream stderr = new PipedOutputStream();
    private final BlockingQueue<Optional<byte[]>> answers = new ArrayBlockingQueue<>(2);
    private final BlockingQueue<PerlMessage> orders = new LinkedBlockingQueue<>();
    private final List<OutputFile> outputs = new CopyOnWriteArrayList<>();
    private final AtomicBoolean measuring = new AtomicBoolean();
    private final Thread reader;
    private final Thread writer;
    private long releasedAt = System.nanoTime();
    private volatile long agentNanos;
    private volatile String violation = "";
    private volatile boolean finished;
    private volatile boolean broken;

    AgentConnection(Enclosure.Streams agent, RunRequest request, RunMonitor monitor, int slowdown) {
        this.agent = agent;
        this.slowdown = slowdown;
        this.request = request;
        this.monitor = monitor;
        monitor.readTrace(readerOf(trace));
        monitor.readOutput(readerOf(stdout), readerOf(stderr));
        reader = Workers.start("from-agent", this::read);
        writer = Workers.start("to-agent", this::write);
    }

    /** Returns what the kernel shows of the sandbox, by name. */
    Map<String, String> inspect(long supervisor, Mounts mounts) throws IOException, InterruptedException {
        PerlMessage order = new PerlMessage().add("inspect").add(supervisor);
        order.add(Supervisor.STDOUT).add(Supervisor.STDERR).addList(mounts.scratch());
        mounts.roots().keySet().forEach(order::add);
        order.sendTo(agent.to());
        Map<String, String> facts = new HashMap<>();
        for (ByteBuffer fields = ByteBuffer.wrap(answer()); fields.hasRemaining(); ) {
            facts.put(field(fields), field(fields));
        }
        return facts;
    }

    private static String field(ByteBuffer fields) throws IOException {
        int length = fields.remaining() < 4 ? -1 : fields.getInt();
        if (length < 0 || length > fields.remaining()) {
            throw new IOException("the facts are cut short");
        }
        byte[] bytes = new byte[length];
        fields.get(bytes);
        return new String(bytes, UTF_8);
    }

    /** Places the inputs, and returns why that failed, or nothing. */
    String place() throws IOException, InterruptedException {
        agent.to().write(new PerlMessage().add("place").toBytes());
        new InputSender(agent.to(), monitor::isStopped).send(request.inputs());
        new PerlMessage().sendTo(agent.to());
        return new String(answer(), UTF_8).strip();
    }

    void release(PerlMessage plan) throws IOException {
        new PerlMessage().add("release").add(plan.toBytes()).sendTo(agent.to());
        releasedAt = System.nanoTime();
    }

    /** Returns the time that the run has had. An agent that stops its clock gains no more than the slowdown. */
    long nanosSinceRelease() {
        long onHost = System.nanoTime() - releasedAt;
        return Math.min(onHost, Math.max(agentNanos, onHost / slowdown));
    }

    /** Asks for the counters. One question is out at a time. */
    void measure() {
        if (orders.isEmpty() && measuring.compareAndSet(false, true)) {
            orders.add(new PerlMessage().add("measure"));
        }
    }

    /** Has every process of the workload killed, and returns whether the streams and the outputs all arrived. */
    boolean end(Duration patience) {
        PerlMessage order = new PerlMessage().add("end");
        request.outputs().forEach((path, most) -> order.add(path).add(Math.min(most, LARGEST_OUTPUT)));
        orders.add(order);
        Workers.join(reader, patience);
        return finished;
    }

    /** Returns whether the agent ended or was lost before it had said all. */
    boolean isBroken() {
        return broken && !finished;
    }

    /** Returns how the agent broke the protocol, or nothing. */
    String violation() {
        return violation;
    }

    List<OutputFile> outputs() {
        return outputs;
    }

    /** Ends the streams where they are, and frees the threads that do not wait for the enclosure. */
    void abandon() {
        writer.interrupt();
        IOUtils.closeQuietly(trace, stdout, stderr);
    }

    private void write() {
        try {
            while (true) {
                orders.take().sendTo(agent.to());
            }
        } catch (IOException e) {
            broken = true;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private byte[] answer() throws IOException, InterruptedException {
        Optional<byte[]> answer = answers.poll(PATIENCE.toSeconds() * slowdown, TimeUnit.SECONDS);
        if (answer == null || answer.isEmpty()) {
            throw new IOException("the agent does not answer");
        }
        return answer.get();
    }

    private void read() {
        DataInputStream frames = new DataInputStream(agent.from());
        Deque<Map.Entry<String, Long>> wanted =
                new ArrayDeque<>(request.outputs().entrySet());
        long traceLimit = request.capabilities().limits().traceBytes();
        long traceBytes = 0;
        ByteArrayOutputStream content = new ByteArrayOutputStream();
        try {
            while (!finished) {
                int kind = frames.readUnsignedByte();
                int length = frames.readInt();
                require(length >= 0 && length <= LARGEST_FRAME, "a frame of " + length + " bytes");
                byte[] bytes = new byte[length];
                frames.readFully(bytes);
                switch (kind) {
                    case 'T' -> {
                        traceBytes += length;
                        require(traceBytes - TRACE_IN_FLIGHT <= traceLimit, "a trace far past its limit");
                        pass(bytes, trace);
                    }
                    case '1' -> pass(bytes, stdout);
                    case '2' -> pass(bytes, stderr);
                    case 'F', 'P' -> require(answers.offer(Optional.of(bytes)), "answers to no question");
                    case 'U' -> judge(new String(bytes, US_ASCII));
                    case 'C' -> {
                        long most =
                                wanted.isEmpty() ? 0 : Math.min(wanted.element().getValue(), LARGEST_OUTPUT);
                        require((long) content.size() + length <= most, "more of a file than was asked for");
                        content.writeBytes(bytes);
                    }
                    case 'O', 'L', 'N' -> {
                        require(!wanted.isEmpty(), "a file that was not asked for");
                        keep(kind, wanted.remove(), content.toByteArray());
                        content.reset();
                    }
                    case 'Z' -> finished = true;
                    default -> require(false, "a frame of kind " + kind);
                }
            }
        } catch (IOException | RuntimeException e) {
            broken = true;
        } finally {
            answers.offer(Optional.empty());
            IOUtils.closeQuietly(trace, stdout, stderr);
        }
    }

    private static InputStream readerOf(PipedOutputStream stream) {
        return Uncheck.get(() -> new PipedInputStream(stream, LARGEST_FRAME));
    }

    /** Hands part of a stream to its reader, waiting while that is behind. An empty part ends the stream. */
    private static void pass(byte[] part, PipedOutputStream stream) throws IOException {
        stream.write(part);
        // Only this wakes a waiting reader.
        stream.flush();
        if (part.length == 0) {
            stream.close();
        }
    }

    private void require(boolean holds, String otherwise) throws IOException {
        if (!holds) {
            violation = "it sent " + otherwise + ".";
            throw new IOException(violation);
        }
    }

    private void keep(int kind, Map.Entry<String, Long> output, byte[] content) {
        if (kind == 'L') {
            monitor.exceedOutput(output.getKey());
        } else if (kind == 'O') {
            outputs.add(
                    OutputFile.builder().path(output.getKey()).content(content).build());
        }
    }

    private void judge(String counters) throws IOException {
        require(counters.matches("\\d{1,12}( \\d{1,12}){3}"), "counters that are no numbers");
        String[] usage = counters.split(" ", -1);
        agentNanos = Math.max(agentNanos, TimeUnit.MILLISECONDS.toNanos(Long.parseLong(usage[3])));
        measuring.set(false);
        if (Long.parseLong(usage[0]) > 0) {
            monitor.exceedMemory();
        }
        monitor.checkProcessorTime(Duration.ofNanos(Long.parseLong(usage[1]) * 1000));
        if (Long.parseLong(usage[2]) > 0) {
            monitor.exceedDisk("a scratch directory");
        }
    }
}
