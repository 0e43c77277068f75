package dev.behaviorlock.isolation.bwrap;

import static dev.behaviorlock.isolation.bwrap.Runs.node;
import static dev.behaviorlock.isolation.bwrap.Runs.output;
import static dev.behaviorlock.isolation.bwrap.Runs.perl;
import static dev.behaviorlock.isolation.bwrap.Runs.request;
import static dev.behaviorlock.isolation.bwrap.Runs.runner;
import static dev.behaviorlock.isolation.bwrap.Runs.workspace;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.isolation.Destination;
import dev.behaviorlock.api.isolation.Gateway;
import dev.behaviorlock.api.isolation.RunResult;
import dev.behaviorlock.api.isolation.Step;
import java.io.IOException;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** The gateway under load and at its edges. */
class RelayTest {
    private static final Gateway ECHO = connection -> connection.input().transferTo(connection.output());

    private static RunResult run(Gateway gateway, Step step, Destination... allowed) throws InterruptedException {
        var granted = workspace();
        for (Destination destination : allowed) {
            granted.destination(destination);
        }
        return runner().run(request(granted, step).gateway(gateway).build());
    }

    @Test
    void carriesMegabytesBothWaysOnSeveralConnections() throws Exception {
        Step step = node("""
                for (let i = 0; i < 4; i++) {
                  const sent = require('crypto').randomBytes(4 << 20), got = [];
                  require('net').connect(80, 'echo.invalid').end(sent).on('data', (bytes) => got.push(bytes))
                    .on('end', () => process.stdout.write(Buffer.concat(got).equals(sent) ? 'y' : 'n'));
                }""");
        assertEquals("yyyy", output(run(ECHO, step, Destination.tcp("echo.invalid", 80))));
    }

    @Test
    void handsOverWhatWasSentJustBeforeTheEnd() throws Exception {
        Set<String> seen = ConcurrentHashMap.newKeySet();
        Gateway recording = new Gateway() {
            @Override
            public void serve(Connection connection) throws IOException {
                seen.add(new String(connection.input().readAllBytes(), UTF_8));
            }

            @Override
            public Optional<byte[]> answer(Destination destination, String address, byte[] datagram) {
                seen.add(new String(datagram, UTF_8));
                return Optional.empty();
            }
        };
        Step step = perl("$to = pack 'S n C4 x8', 2, 9, 127, 0, 0, 9; socket T, 2, 1, 0; socket U, 2, 2, 0;"
                + " connect T, $to; syswrite T, 'stream'; send U, 'datagram', 0, $to");
        output(run(recording, step, Destination.tcp("127.0.0.9", 9), Destination.udp("127.0.0.9", 9)));
        assertEquals(Set.of("stream", "datagram"), seen);
    }

    @Test
    void leavesLocalhostToTheWorkloadButForAGrantedPort() throws Exception {
        Step step = node("""
                const net = require('net'), print = (bytes) => process.stdout.write(bytes);
                const server = net.createServer((socket) => socket.end('own ')).listen(8000, '127.0.0.1', () =>
                  net.connect(8000, '127.0.0.1').on('data', print).on('end', () => {
                    server.close();
                    net.connect(4873, '127.0.0.1').end('relayed').on('data', print);
                  }));""");
        Destination[] allowed = {Destination.tcp("*", 0), Destination.tcp("127.0.0.1", 4873)};
        assertEquals("own relayed", output(run(ECHO, step, allowed)));
    }

    @Test
    void givesANameOneAddressThroughEitherResolver() throws Exception {
        Step step = node("""
                const dns = require('dns').promises;
                Promise.all([dns.lookup('A.invalid'), dns.lookup('a.invalid', {family: 4, hints: require('dns').ADDRCONFIG}), dns.resolve4('a.invalid')])
                  .then(([first, second, [third]]) => console.log(first.address === third && second.address === third));""");
        assertEquals("true", output(run(ECHO, step, Destination.tcp("a.invalid", 80))));
    }

    @Test
    void boundsAFloodOfConnectionsAndItsRecord() throws Exception {
        AtomicInteger open = new AtomicInteger();
        AtomicInteger most = new AtomicInteger();
        AtomicInteger served = new AtomicInteger();
        Gateway counting = connection -> {
            most.accumulateAndGet(open.incrementAndGet(), Math::max);
            served.incrementAndGet();
            connection.input().read();
            open.decrementAndGet();
        };
        Step step = perl("for (100 .. 499) { socket $s[$_], 2, 1, 0;"
                + " connect $s[$_], pack 'S n C4 x8', 2, $_, 127, 0, 0, 9 or die $! } select undef, undef, undef, 0.3");
        RunResult result = run(counting, step, Destination.tcp("*", 0));
        output(result);
        assertTrue(served.get() > 128 && most.get() <= 128, served + " served, " + most + " at once");
        assertTrue(result.connections().size() <= 256);
    }
}
