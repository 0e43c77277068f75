package dev.behaviorlock.isolation.support.agent;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.isolation.Capabilities;
import dev.behaviorlock.api.isolation.Destination;
import dev.behaviorlock.api.isolation.EnforcementReport;
import dev.behaviorlock.api.isolation.Limits;
import dev.behaviorlock.api.isolation.RunOutcome;
import dev.behaviorlock.api.isolation.RunRequest;
import dev.behaviorlock.api.isolation.RunResult;
import dev.behaviorlock.api.isolation.Step;
import dev.behaviorlock.isolation.support.Architecture;
import dev.behaviorlock.isolation.support.SetupException;
import dev.behaviorlock.isolation.support.Supervisor;
import dev.behaviorlock.isolation.support.Workers;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.Uncheck;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A guest whose kernel the workload has taken over can send anything, and read nothing. No real one does, so it is played. */
@Timeout(120)
class UntrustedAgentTest {
    private static byte[] frame(char kind, byte[] content) {
        return ByteBuffer.allocate(5 + content.length)
                .put((byte) kind)
                .putInt(content.length)
                .put(content)
                .array();
    }

    private static byte[] frame(char kind, String content) {
        return frame(kind, content.getBytes(UTF_8));
    }

    /** What one of the guest's ports sends. Once it is closed, it drops what is added. */
    private static final class PlayedStream {
        private final Pipe pipe = Uncheck.get(Pipe::open);
        final InputStream input = Channels.newInputStream(pipe.source());

        void add(byte[] bytes) {
            try {
                pipe.sink().write(ByteBuffer.wrap(bytes));
            } catch (IOException e) {
                // The run is over.
            }
        }

        void close() {
            IOUtils.closeQuietly(pipe.sink(), pipe.source());
        }
    }

    /** Behaves until the release. Then it does what it was given, and reads no more orders unless it has a relay. */
    private static final class TakenOver implements Enclosure {
        private final PlayedStream sent = new PlayedStream();
        private final PlayedStream relayed = new PlayedStream();
        private final CountDownLatch closed = new CountDownLatch(1);
        private final Consumer<TakenOver> afterRelease;
        private final CountDownLatch toldToEnd = new CountDownLatch(1);
        private boolean released;
        private boolean reading;

        TakenOver(Consumer<TakenOver> afterRelease) {
            this.afterRelease = afterRelease;
            send(frame('T', "10 chdir(\"" + Supervisor.READY + "\") = -1 ENOENT (No such file or directory)\n"));
            send(frame('F', ""));
            send(frame('P', ""));
            add(relayed, new byte[] {'R', 0, 0, 0, 0, 0, 0, 0, 1, 1});
        }

        void send(byte[] bytes) {
            add(sent, bytes);
        }

        void flood(byte[] bytes) {
            while (closed.getCount() > 0) {
                send(bytes);
            }
        }

        static void add(PlayedStream feed, byte[] bytes) {
            feed.add(bytes);
        }

        @Override
        public Streams agent() {
            return new Streams(sent.input, new OutputStream() {
                @Override
                public void write(int one) {}

                @Override
                public void write(byte[] order) {
                    if (released) {
                        if (new String(order, UTF_8).contains("end")) {
                            toldToEnd.countDown();
                        }
                        if (!reading) {
                            await(closed);
                        }
                    } else if (new String(order, UTF_8).contains("release")) {
                        released = true;
                        Workers.start("played", () -> afterRelease.accept(TakenOver.this));
                    }
                }
            });
        }

        @Override
        public Streams startRelay() {
            reading = true;
            return new Streams(relayed.input, OutputStream.nullOutputStream());
        }

        void awaitEndOrder() {
            await(toldToEnd);
        }

        static void await(CountDownLatch event) {
            try {
                event.await();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }

        @Override
        public String name() {
            return "the guest";
        }

        @Override
        public void verify(Map<String, String> facts) {}

        @Override
        public String diagnostics() {
            return "";
        }

        @Override
        public boolean wasKilledForMemory() {
            return false;
        }

        @Override
        public SetupException didNotStart(String said) {
            return new SetupException(said, "");
        }

        @Override
        public int slowdown() {
            return 2;
        }

        @Override
        public void close() {
            closed.countDown();
            sent.close();
            relayed.close();
        }
    }

    private static RunResult run(RunRequest.Builder request, Consumer<TakenOver> afterRelease)
            throws InterruptedException {
        RunRequest made = request.steps(
                        List.of(Step.builder().command(List.of("/a")).build()))
                .build();
        return new AgentRun(Architecture.X86_64, made, List.of())
                .in(
                        () -> new TakenOver(afterRelease),
                        new EnforcementReport("test", made.capabilities().profile(), List.of()));
    }

    private static RunRequest.Builder limited(Limits.Builder limits) {
        return RunRequest.builder()
                .capabilities(Capabilities.restricted()
                        .scratch("/work")
                        .limits(limits.build())
                        .build());
    }

    static Stream<Arguments> floods() {
        return Stream.of(
                Arguments.of(new byte[] {'1', 0x7f, 0, 0, 0}, "a frame of 2130706432 bytes"),
                Arguments.of(frame('?', ""), "a frame of kind 63"),
                Arguments.of(frame('F', ""), "answers to no question"),
                Arguments.of(frame('C', "0123456789"), "more of a file than was asked for"),
                Arguments.of(frame('O', ""), "a file that was not asked for"),
                Arguments.of(frame('U', "0 -1 0 0"), "counters that are no numbers"),
                Arguments.of(frame('T', "11 kill(" + "1".repeat(1 << 19) + ") = 0\n"), "a trace far past its limit"));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource("floods")
    void whatBreaksTheProtocolFailsTheRun(byte[] frame, String said) throws InterruptedException {
        RunResult result = run(
                limited(Limits.builder().traceBytes(1000)).outputs(Map.of("/work/a", 100L)),
                guest -> guest.flood(frame));

        assertEquals(RunOutcome.BACKEND_FAILURE, result.outcome());
        assertEquals("the guest was lost: it sent " + said + ".", result.detail());
    }

    /** This waits out the time that a guest has for its last words. */
    @Test
    @Tag("exhaustive")
    void aGuestThatReadsNothingAndStopsItsClockStillTimesOut() throws InterruptedException {
        RunRequest.Builder request = limited(Limits.builder().wallTime(Duration.ofMillis(200)));

        assertEquals(
                RunOutcome.TIMED_OUT,
                run(request, guest -> guest.flood(frame('U', "0 0 0 0"))).outcome());
    }

    @Test
    void aRelayCannotOpenConnectionsWithoutEnd() throws InterruptedException {
        RunRequest.Builder request = RunRequest.builder()
                .capabilities(Capabilities.application()
                        .destination(Destination.tcp(Destination.ANY_HOST, 80))
                        .build())
                .gateway(connection -> connection.input().readAllBytes());

        RunResult result = run(request, guest -> {
            for (int id = 0; id <= 256; id++) {
                TakenOver.add(
                        guest.relayed,
                        ByteBuffer.allocate(15)
                                .put((byte) 'O')
                                .putInt(id)
                                .putInt(6)
                                .putInt(0xc0000207)
                                .putShort((short) 80)
                                .array());
            }
            guest.awaitEndOrder();
            guest.send(frame('Z', ""));
        });

        assertEquals(RunOutcome.BACKEND_FAILURE, result.outcome());
        assertTrue(result.detail().contains("too many"), result::detail);
    }
}
