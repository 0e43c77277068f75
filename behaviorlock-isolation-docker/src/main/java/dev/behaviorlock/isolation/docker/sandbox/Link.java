package dev.behaviorlock.isolation.docker.sandbox;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.behaviorlock.api.isolation.OutputFile;
import dev.behaviorlock.api.isolation.RunRequest;
import dev.behaviorlock.isolation.docker.engine.Container;
import dev.behaviorlock.isolation.support.Message;
import dev.behaviorlock.isolation.support.RunMonitor;
import dev.behaviorlock.isolation.support.Supervisor;
import dev.behaviorlock.isolation.support.Workers;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;

/**
 * The host's end of {@code init.pl}. Orders are {@link Message}s. What comes back are frames of a kind, a length and
 * that many bytes:
 *
 * <ul>
 *   <li>{@code T}, {@code 1}, {@code 2}: part of the trace, standard output or standard error, or when empty its end;
 *   <li>{@code F}: the facts that answer {@code inspect}; {@code P}: why {@code place} failed, or nothing;
 *   <li>{@code U}: the processes killed for memory, the processor's microseconds, and the full scratch directories;
 *   <li>after {@code end}, for each output: {@code C} parts and then {@code O}, or {@code L} if it is too large, or
 *       {@code N} if it is no regular file; and last {@code Z}.
 * </ul>
 */
final class Link {
    private static final int LARGEST_FRAME = 1 << 20;
    private static final long LARGEST_OUTPUT = 1 << 30;
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private final Container container;
    private final RunRequest request;
    private final RunMonitor monitor;
    private final Feed trace = new Feed();
    private final Feed stdout = new Feed();
    private final Feed stderr = new Feed();
    private final BlockingQueue<Optional<byte[]>> answers = new LinkedBlockingQueue<>();
    private final List<OutputFile> outputs = new CopyOnWriteArrayList<>();
    private final AtomicBoolean measuring = new AtomicBoolean();
    private final Thread reader;
    private volatile boolean finished;
    private volatile boolean broken;

    Link(Container container, RunRequest request, RunMonitor monitor) {
        this.container = container;
        this.request = request;
        this.monitor = monitor;
        monitor.readTrace(trace);
        monitor.readStdout(stdout);
        monitor.readStderr(stderr);
        reader = Workers.start("container", this::read);
    }

    /** Returns what the kernel shows of the sandbox, by name. */
    Map<String, String> inspect(long supervisor, Mounts mounts) throws IOException, InterruptedException {
        Message order = new Message().add("inspect").add(supervisor);
        order.add(Supervisor.STDOUT).add(Supervisor.STDERR).addList(mounts.scratch());
        mounts.roots().keySet().forEach(order::add);
        send(order);
        Map<String, String> facts = new HashMap<>();
        for (ByteBuffer fields = ByteBuffer.wrap(answer()); fields.hasRemaining(); ) {
            facts.put(field(fields), field(fields));
        }
        return facts;
    }

    private static String field(ByteBuffer fields) {
        byte[] bytes = new byte[fields.getInt()];
        fields.get(bytes);
        return new String(bytes, UTF_8);
    }

    /** Places the inputs, and returns why that failed, or nothing. */
    String place() throws IOException, InterruptedException {
        container.stdin().write(new Message().add("place").toBytes());
        new InputSender(container.stdin(), monitor::isStopped).send(request.inputs());
        send(new Message());
        return new String(answer(), UTF_8).strip();
    }

    void release(byte[] plan) throws IOException {
        send(new Message().add("release").add(plan));
    }

    /** Asks for the counters. One question is out at a time, so a stalled container never blocks the caller. */
    void measure() {
        try {
            if (measuring.compareAndSet(false, true)) {
                send(new Message().add("measure"));
            }
        } catch (IOException e) {
            broken = true;
        }
    }

    /** Has every process of the workload killed, and returns whether the streams and the outputs all arrived. */
    boolean end(Duration patience) {
        Message order = new Message().add("end");
        request.outputs().forEach((path, most) -> order.add(path).add(Math.min(most, LARGEST_OUTPUT)));
        try {
            send(order);
        } catch (IOException e) {
            broken = true;
        }
        Workers.join(reader, patience);
        return finished;
    }

    /** Returns whether the container ended or was lost before it had said all. */
    boolean isBroken() {
        return broken && !finished;
    }

    List<OutputFile> outputs() {
        return outputs;
    }

    /** Frees the threads, once the container is closed. */
    void abandon() {
        Stream.of(trace, stdout, stderr).forEach(Feed::close);
    }

    private void send(Message order) throws IOException {
        container.stdin().write(order.toBytes());
        container.stdin().flush();
    }

    private byte[] answer() throws IOException, InterruptedException {
        Optional<byte[]> answer = answers.poll(PATIENCE.toSeconds(), TimeUnit.SECONDS);
        if (answer == null || answer.isEmpty()) {
            throw new IOException("the container does not answer");
        }
        return answer.get();
    }

    private void read() {
        DataInputStream frames = new DataInputStream(container.stdout());
        Iterator<Map.Entry<String, Long>> wanted = request.outputs().entrySet().iterator();
        ByteArrayOutputStream content = new ByteArrayOutputStream();
        try {
            while (!finished) {
                int kind = frames.readUnsignedByte();
                int length = frames.readInt();
                if (length < 0 || length > LARGEST_FRAME) {
                    throw new IOException("a frame of " + length + " bytes");
                }
                byte[] bytes = new byte[length];
                frames.readFully(bytes);
                switch (kind) {
                    case 'T' -> trace.add(bytes);
                    case '1' -> stdout.add(bytes);
                    case '2' -> stderr.add(bytes);
                    case 'F', 'P' -> answers.add(Optional.of(bytes));
                    case 'U' -> judge(new String(bytes, US_ASCII).split(" ", -1));
                    case 'C' -> content.writeBytes(bytes);
                    case 'O', 'L', 'N' -> {
                        keep(kind, wanted.next(), content.toByteArray());
                        content.reset();
                    }
                    case 'Z' -> finished = true;
                    default -> throw new IOException("a frame of kind " + kind);
                }
            }
        } catch (IOException | RuntimeException e) {
            broken = true;
        } finally {
            answers.add(Optional.empty());
            abandon();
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

    private void judge(String[] usage) {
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
