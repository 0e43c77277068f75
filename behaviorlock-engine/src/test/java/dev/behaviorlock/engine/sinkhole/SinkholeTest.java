package dev.behaviorlock.engine.sinkhole;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.isolation.Destination;
import dev.behaviorlock.api.isolation.Gateway;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SinkholeTest {
    private static final String SECRET = "ghs_0123456789abcdefghijABCDEFGHIJ012345";

    private final Sinkhole sinkhole = new Sinkhole(Map.of("env:T", SECRET), Duration.ofMillis(500));

    /** A peer that sends some bytes and then either ends or stays silent until it is closed. */
    private static final class Peer implements Gateway.Connection {
        final ByteArrayOutputStream answer = new ByteArrayOutputStream();
        private final CountDownLatch closed = new CountDownLatch(1);
        private final InputStream input;

        Peer(String sent, boolean stalls) {
            InputStream silence = new InputStream() {
                @Override
                public int read() throws IOException {
                    return read(new byte[1], 0, 1);
                }

                @Override
                public int read(byte[] into, int offset, int length) throws IOException {
                    try {
                        closed.await();
                    } catch (InterruptedException e) {
                        Thread.currentThread().interrupt();
                    }
                    throw new IOException("closed");
                }
            };
            input = new SequenceInputStream(
                    new ByteArrayInputStream(sent.getBytes(UTF_8)), stalls ? silence : InputStream.nullInputStream());
        }

        @Override
        public Destination destination() {
            return Destination.tcp("a\tb.invalid", 80);
        }

        @Override
        public String address() {
            return "127.0.0.9";
        }

        @Override
        public InputStream input() {
            return input;
        }

        @Override
        public OutputStream output() {
            return answer;
        }

        @Override
        public void close() {
            closed.countDown();
        }
    }

    @AfterEach
    void stop() {
        sinkhole.close();
    }

    /** Returns the protocol, method, decoys and wholeness of the one logged request. */
    private String logged(Peer peer) {
        assertTimeoutPreemptively(Duration.ofSeconds(30), () -> sinkhole.serve(peer));
        String log = new String(sinkhole.finish(), UTF_8);
        assertFalse(log.contains(SECRET));
        String[] fields = log.lines().toList().get(1).split("\t", -1);
        assertEquals("a%09b.invalid", fields[4]);
        return String.join("|", fields[1], fields[5], fields[6], fields[8]);
    }

    @Test
    void aDecoySplitAcrossChunksIsFound() {
        Peer peer = new Peer(
                "POST / HTTP/1.1\r\nExpect: 100-continue\r\nTransfer-Encoding: chunked\r\n\r\na\r\n%s\r\n1e\r\n%s\r\n0\r\n\r\n"
                        .formatted(SECRET.substring(0, 10), SECRET.substring(10)),
                false);
        assertEquals("http|POST|env:T|whole", logged(peer));
        assertTrue(peer.answer.toString(UTF_8).matches("(?s)HTTP/1.1 100 .*HTTP/1.1 200 .*\\{}\n"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Content-Length: 0\r\n\r\n",
                "Content-Length: many\r\n\r\n",
                "Content-Length: -1\r\n\r\n",
                "Transfer-Encoding: chunked\r\n\r\n",
                "no colon "
            })
    void wrongFramingHidesNothing(String head) {
        assertEquals("http|PUT|env:T|whole", logged(new Peer("PUT / HTTP/1.1\r\n" + head + SECRET, false)));
    }

    @Test
    void aSlowRequestIsCutOffAndStillScanned() {
        assertEquals("http|GET|env:T|partial", logged(new Peer("GET / HTTP/1.1\r\nX-Token: " + SECRET, true)));
    }

    @Test
    void anOversizedRequestIsScannedUpToTheBound() {
        assertEquals(
                "tcp||env:T|partial", logged(new Peer(SECRET + "\n" + " ".repeat(2 * RequestReader.MAX_BYTES), false)));
    }

    @Test
    void aBrokenHandshakeIsLogged() {
        assertEquals("tls|||partial", logged(new Peer("\u0016\u0003\u0001\u0000\u0002no", false)));
    }

    @Test
    void aFloodIsCountedAndCannotPushOutADecoy() {
        for (int port = 1; port <= GatewayLog.MAX_LINES + 5; port++) {
            sinkhole.answer(Destination.udp("127.0.0.9", port), "127.0.0.9", new byte[1]);
        }
        sinkhole.answer(Destination.udp("127.0.0.9", 1), "127.0.0.9", SECRET.getBytes(UTF_8));
        String log = new String(sinkhole.finish(), UTF_8);
        assertTrue(log.endsWith("env:T\t40\twhole\noverflow\t5\n"));
    }
}
