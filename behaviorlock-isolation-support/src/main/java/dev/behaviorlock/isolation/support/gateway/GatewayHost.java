package dev.behaviorlock.isolation.support.gateway;

import dev.behaviorlock.api.isolation.Destination;
import dev.behaviorlock.api.isolation.Gateway;
import dev.behaviorlock.api.isolation.RequestRefusedException;
import dev.behaviorlock.api.isolation.RunOutcome;
import dev.behaviorlock.api.isolation.RunRequest;
import dev.behaviorlock.api.text.Resources;
import dev.behaviorlock.isolation.support.Architecture;
import dev.behaviorlock.isolation.support.ConnectionLedger;
import dev.behaviorlock.isolation.support.PerlScripts;
import dev.behaviorlock.isolation.support.RunMonitor;
import dev.behaviorlock.isolation.support.Workers;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** The host's end of the relay. It decides what is allowed, and hands that to the request's {@link Gateway}. */
public final class GatewayHost implements AutoCloseable {
    private static final int MOST_NAMES = 16_384;
    /** Twice what the relay lets through at once. Only one that was tampered with gets there. */
    private static final int MOST_CONNECTIONS = 256;

    private static final int DNS_PORT = 53;
    private static final int ENDPOINTS = 12;
    private static final Duration PATIENCE = Duration.ofSeconds(3);

    private final List<Destination> allowed;
    private final Gateway handler;
    private final RunMonitor monitor;
    private final RelayFrames frames;
    private final StandInAddresses standIns = new StandInAddresses();
    private final ConnectionLedger ledger;
    private final Map<Integer, RelayedConnection> open = new ConcurrentHashMap<>();
    private final Set<Thread> serving = ConcurrentHashMap.newKeySet();
    private final CountDownLatch started = new CountDownLatch(1);
    private final Thread reader;
    private final int slowdown;
    private volatile boolean listening;
    private volatile boolean everyPort;
    private volatile boolean closing;

    /**
     * Begins to serve a relay, given its standard output and input. If the relay ends early, so does the run.
     *
     * @param slowdown how many times slower than the host's the relay's clock may run
     */
    public GatewayHost(
            RunRequest request, RunMonitor monitor, InputStream fromRelay, OutputStream toRelay, int slowdown) {
        this.slowdown = slowdown;
        this.allowed = request.capabilities().destinations();
        this.handler = request.gateway().orElseThrow();
        this.monitor = monitor;
        this.ledger = monitor.ledger();
        this.frames = new RelayFrames(toRelay);
        this.reader = Workers.start("gateway", () -> read(fromRelay));
    }

    /**
     * Returns the arguments with which {@code perl} becomes the relay.
     *
     * @param sandbox a process whose network namespace the relay enters, or 0 if it starts there with {@code
     *     CAP_NET_ADMIN}, {@code CAP_NET_RAW} and {@code CAP_NET_BIND_SERVICE}
     * @param user the id that it takes before it enters, or 0 to keep its own
     */
    public static List<String> relayArguments(Architecture architecture, RunRequest request, long sandbox, int user) {
        Set<String> ports = new TreeSet<>();
        for (Destination destination : request.capabilities().destinations()) {
            if (destination.port() != Destination.ANY_PORT) {
                String reach = destination.host().equals("127.0.0.1") ? "local" : "far";
                ports.add(reach + ":" + destination.protocol() + ":" + destination.port());
            }
        }
        String program = PerlScripts.program(architecture, GatewayHost.class.getResourceAsStream("network.pl"))
                + Resources.text(GatewayHost.class.getResourceAsStream("relay.pl"));
        List<String> arguments =
                new ArrayList<>(List.of("-e", program, Long.toString(sandbox), Integer.toString(user)));
        arguments.add(Long.toString(ProcessHandle.current().pid()));
        arguments.addAll(ports);
        return arguments;
    }

    /**
     * Returns whether the relay began to listen in time.
     *
     * @throws RequestRefusedException if every port is granted and the kernel cannot redirect them
     */
    public boolean awaitReady(Duration patience) throws InterruptedException {
        if (!started.await(patience.toNanos(), TimeUnit.NANOSECONDS) || !listening) {
            return false;
        }
        if (!everyPort && allowed.stream().anyMatch(one -> one.port() == Destination.ANY_PORT)) {
            throw new RequestRefusedException("a gateway for every port needs the kernel's nftables with NAT;"
                    + " load it with 'sudo modprobe -a nf_tables nft_chain_nat nft_redir', or grant single ports");
        }
        return true;
    }

    private void read(InputStream fromRelay) {
        String cause = "its relay ended";
        try (DataInputStream in = new DataInputStream(new BufferedInputStream(fromRelay, RelayFrames.LARGEST))) {
            for (int kind; (kind = in.read()) >= 0 && kind != RelayFrames.FINISH; ) {
                int id = in.readInt();
                int length = in.readInt();
                if (length < 0 || length > RelayFrames.LARGEST) {
                    throw new IOException("its relay sent a frame of " + length + " bytes");
                }
                byte[] bytes = new byte[length];
                in.readFully(bytes);
                dispatch((byte) kind, id, bytes);
            }
        } catch (IOException | RuntimeException e) {
            cause = e.toString();
        } finally {
            if (!closing) {
                monitor.stop(RunOutcome.BACKEND_FAILURE, "the gateway failed: " + cause);
            }
            started.countDown();
        }
    }

    private void dispatch(byte kind, int id, byte[] bytes) throws IOException {
        switch (kind) {
            case RelayFrames.READY -> {
                everyPort = bytes[0] != 0;
                listening = true;
                started.countDown();
            }
            case RelayFrames.OPEN -> connect(id, ByteBuffer.wrap(bytes));
            case RelayFrames.DATAGRAM -> receive(bytes);
            default -> {
                RelayedConnection connection = open.get(id);
                if (connection != null) {
                    connection.accept(kind, bytes);
                }
            }
        }
    }

    private boolean permits(Destination destination) {
        boolean permitted = allowed.stream().anyMatch(pattern -> pattern.covers(destination));
        ledger.attempted(destination, permitted);
        return permitted;
    }

    /** The relay keeps a connection's place until it is closed here, which bounds the threads. */
    private void connect(int id, ByteBuffer target) throws IOException {
        if (open.containsKey(id) || open.size() >= MOST_CONNECTIONS) {
            throw new IOException("its relay opened a connection twice, or too many");
        }
        int address = target.getInt();
        Destination destination = Destination.tcp(standIns.hostAt(address), target.getChar());
        if (!permits(destination)) {
            frames.send(RelayFrames.RESET, id);
            return;
        }
        RelayedConnection connection =
                new RelayedConnection(frames, id, destination, StandInAddresses.text(address), slowdown);
        open.put(id, connection);
        serving.removeIf(thread -> !thread.isAlive());
        serving.add(Workers.start("connection", () -> {
            try {
                handler.serve(connection);
                ledger.served(destination);
            } catch (IOException | RuntimeException e) {
                // The record says that it was permitted and not connected.
                frames.send(RelayFrames.RESET, id);
            } finally {
                open.remove(id);
                connection.close();
            }
        }));
    }

    private void receive(byte[] frame) {
        ByteBuffer target = ByteBuffer.wrap(frame);
        int address = target.getInt();
        int port = target.getChar();
        byte[] datagram = Arrays.copyOfRange(frame, ENDPOINTS, frame.length);
        Optional<DnsQuery> lookup = port == DNS_PORT ? DnsQuery.parse(datagram) : Optional.empty();
        Optional<byte[]> answer = lookup.isPresent()
                ? Optional.of(resolve(lookup.get()))
                : deliver(Destination.udp(standIns.hostAt(address), port), address, datagram);
        if (answer.isPresent() && answer.get().length <= RelayFrames.LARGEST - ENDPOINTS) {
            byte[] reply = Arrays.copyOf(frame, ENDPOINTS + answer.get().length);
            System.arraycopy(answer.get(), 0, reply, ENDPOINTS, answer.get().length);
            frames.send(RelayFrames.DATAGRAM, 0, reply, 0, reply.length);
        }
    }

    private Optional<byte[]> deliver(Destination destination, int address, byte[] datagram) {
        if (!permits(destination)) {
            return Optional.empty();
        }
        try {
            Optional<byte[]> answer = handler.answer(destination, StandInAddresses.text(address), datagram);
            ledger.served(destination);
            return answer;
        } catch (RuntimeException e) {
            return Optional.empty();
        }
    }

    private byte[] resolve(DnsQuery lookup) {
        String name = lookup.name();
        if (standIns.knows(name)) {
            return lookup.answer(standIns.addressOf(name));
        }
        if (standIns.size() >= MOST_NAMES
                || allowed.stream()
                        .noneMatch(one -> one.host().equals(name) || one.host().equals(Destination.ANY_HOST))) {
            ledger.denied("look-up of " + name);
            return lookup.refusal();
        }
        int address = standIns.addressOf(name);
        handler.resolved(name, StandInAddresses.text(address));
        return lookup.answer(address);
    }

    /**
     * Closes every connection; call it once the workload is gone. Unless the run was stopped, the handler first gets
     * what the workload sent last, or a sender that exits at once would go unseen.
     */
    @Override
    public void close() {
        if (closing) {
            return;
        }
        closing = true;
        if (!monitor.isStopped()) {
            // Sending waits for as long as the relay does not read, so another thread does it.
            Workers.start("gateway-finish", () -> frames.send(RelayFrames.FINISH, 0));
            Workers.join(reader, PATIENCE.multipliedBy(slowdown));
            awaitHandlers();
        }
        open.values().forEach(RelayedConnection::abandon);
        awaitHandlers();
        serving.forEach(Thread::interrupt);
    }

    private void awaitHandlers() {
        long end = System.nanoTime() + PATIENCE.toNanos();
        for (Thread thread : serving) {
            Workers.join(thread, Duration.ofNanos(end - System.nanoTime()));
        }
    }
}
