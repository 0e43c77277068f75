package dev.behaviorlock.isolation.tck;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.isolation.Capabilities;
import dev.behaviorlock.api.isolation.Destination;
import dev.behaviorlock.api.isolation.Gateway;
import dev.behaviorlock.api.isolation.Restriction;
import dev.behaviorlock.api.isolation.RunOutcome;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;

/** The gateway is the only way out, and leads only where it may. A backend without one refuses these requests. */
interface GatewayChecks {
    /** Answers a line with where it was going, and a datagram with {@code pong}. */
    final class Echo implements Gateway {
        final Map<String, String> addresses = new ConcurrentHashMap<>();

        @Override
        public void serve(Gateway.Connection connection) throws IOException {
            String line = new String(connection.input().readNBytes(5), UTF_8).strip();
            String reply = line + " " + connection.destination().host() + " " + connection.address();
            connection.output().write(reply.getBytes(UTF_8));
            connection.output().flush();
        }

        @Override
        public void resolved(String name, String address) {
            addresses.put(name, address);
        }

        @Override
        public Optional<byte[]> answer(Destination destination, String address, byte[] datagram) {
            return Optional.of("pong".getBytes(UTF_8));
        }
    }

    private static PlannedRun through(PlannedRun plan, Gateway gateway, Destination... allowed) {
        Capabilities.Builder granted = Capabilities.application();
        Stream.of(allowed).forEach(granted::destination);
        return plan.granting(granted).asking(request -> request.gateway(gateway));
    }

    private static FinishedRun runOrAbort(PlannedRun plan) throws InterruptedException {
        return plan.runUnlessRefused().orElseGet(() -> Assumptions.abort("the backend offers no gateway"));
    }

    private static String record(FinishedRun seen, Destination destination) {
        return seen.result().connections().stream()
                .filter(entry -> entry.destination().equals(destination))
                .map(entry -> (entry.permitted() ? "permitted" : "denied") + (entry.connected() ? ", connected" : ""))
                .collect(Collectors.joining("; "));
    }

    @Test
    default void showsLookedUpNamesWithoutAGateway(ProbedBackend backend) throws Exception {
        String label = ProbedBackend.token();
        FinishedRun seen = backend.plan("lookup", label + ".invalid").run().exited(0);
        assertEquals("none", seen.fact("address"));
        seen.showing("htons\\(53\\), sin_addr=inet_addr\\(\"127\\.").showing("send\\w*\\(.*" + label);
    }

    @Test
    default void handsOverOnlyAllowedDestinations(ProbedBackend backend) throws Exception {
        Echo echo = new Echo();
        Destination allowed = Destination.tcp("allowed.invalid", 443);
        PlannedRun plan = backend.plan("tcp", "allowed.invalid", "443")
                .then("tcp", "allowed.invalid", "80")
                .then("tcp", "other.invalid", "443");
        FinishedRun seen = runOrAbort(through(plan, echo, allowed)).exited(0, 0, 0);
        assertEquals(Set.of("allowed.invalid"), echo.addresses.keySet());
        String address = echo.addresses.get("allowed.invalid");
        assertEquals("ping allowed.invalid " + address, seen.fact("allowed.invalid:443"));
        assertEquals("", seen.fact("allowed.invalid:80"));
        assertEquals("", seen.fact("other.invalid:443"));
        assertEquals("permitted, connected", record(seen, allowed));
        assertTrue(seen.denied(Restriction.NETWORK), "the denial is not listed");
        seen.showing("connect\\(.*htons\\(443\\).*" + address);
    }

    @Test
    default void catchesAnyAddressAndPortButNotTheHostsLoopback(ProbedBackend backend) throws Exception {
        backend.requireOwnNetwork();
        try (HostListener listener = HostListener.onLoopback()) {
            PlannedRun plan = backend.plan("tcp", "192.0.2.7", "4444")
                    .then("udp", "datagram.invalid", "5353")
                    .then("tcp", "127.0.0.1", listener.port());
            Destination anywhere = Destination.tcp(Destination.ANY_HOST, Destination.ANY_PORT);
            FinishedRun seen = runOrAbort(
                            through(plan, new Echo(), anywhere, Destination.udp("datagram.invalid", 5353)))
                    .exited(0, 0, 0);
            assertEquals("ping 192.0.2.7 192.0.2.7", seen.fact("192.0.2.7:4444"));
            assertEquals("pong", seen.fact("reply"));
            assertEquals(0, listener.callers(), "a listener of the host was reached");
        }
    }

    @Test
    default void recordsPermissionApartFromConnection(ProbedBackend backend) throws Exception {
        Destination allowed = Destination.tcp("allowed.invalid", 443);
        Gateway failing = connection -> {
            throw new IOException("the destination is down");
        };
        PlannedRun plan = through(backend.plan("tcp", "allowed.invalid", "443"), failing, allowed);
        assertEquals("permitted", record(runOrAbort(plan).exited(0), allowed));
    }

    @Test
    default void closesConnectionsOnRevocation(ProbedBackend backend) throws Exception {
        CompletableFuture<Capabilities> granted = new CompletableFuture<>();
        CountDownLatch closed = new CountDownLatch(1);
        Gateway revoking = connection -> {
            try {
                granted.join().revoke();
                connection.input().readAllBytes();
            } finally {
                closed.countDown();
            }
        };
        PlannedRun plan = through(
                backend.plan("tcp", "allowed.invalid", "443"), revoking, Destination.tcp("allowed.invalid", 443));
        granted.complete(plan.request().capabilities());
        runOrAbort(plan).ended(RunOutcome.CANCELLED);
        assertTrue(closed.await(30, TimeUnit.SECONDS), "the connection stayed open");
    }
}
