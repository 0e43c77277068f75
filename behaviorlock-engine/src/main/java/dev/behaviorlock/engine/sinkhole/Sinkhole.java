package dev.behaviorlock.engine.sinkhole;

import dev.behaviorlock.api.isolation.Destination;
import dev.behaviorlock.api.isolation.Gateway;
import dev.behaviorlock.api.isolation.Input;
import dev.behaviorlock.common.concurrent.Futures;
import dev.behaviorlock.trace.decoy.DecoyMatcher;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** The gateway of one capture. Every destination leads to an inert responder, and none leads out. */
public final class Sinkhole implements Gateway, AutoCloseable {
    static final int MAX_OPEN = 64;

    private static final Duration CONNECTION_TIME = Duration.ofSeconds(5);
    private static final List<String> TRUST_VARIABLES =
            List.of("NODE_EXTRA_CA_CERTS", "SSL_CERT_FILE", "CURL_CA_BUNDLE", "REQUESTS_CA_BUNDLE", "GIT_SSL_CAINFO");

    private static final String PEM_FILE = "/authority.pem";
    private static final String JAVA_FILE = "/authority.jks";

    private final DecoyMatcher matcher;
    private final Duration connectionTime;
    private final ThrowawayAuthority authority = ThrowawayAuthority.current();
    private final GatewayLog log = new GatewayLog();
    private final Semaphore open = new Semaphore(MAX_OPEN);
    private final ScheduledThreadPoolExecutor deadlines =
            new ScheduledThreadPoolExecutor(1, Futures.daemons("sinkhole"));

    /** Looks for these decoy values, by id, in what it receives. */
    public Sinkhole(Map<String, String> decoys) {
        this(decoys, CONNECTION_TIME);
    }

    Sinkhole(Map<String, String> decoys, Duration connectionTime) {
        this.matcher = new DecoyMatcher(decoys);
        this.connectionTime = connectionTime;
        deadlines.setRemoveOnCancelPolicy(true);
    }

    /** Returns the files, in a directory of the sandbox, that hold the authority's certificate. */
    public List<Input> certificates(String directory) {
        return List.of(
                Input.file(directory + PEM_FILE, authority.pem(), 0444),
                Input.file(directory + JAVA_FILE, authority.javaTrustStore(), 0444));
    }

    /** Returns the variables that make common clients trust those files. */
    public static Map<String, String> trust(String directory) {
        Map<String, String> variables = new HashMap<>();
        TRUST_VARIABLES.forEach(name -> variables.put(name, directory + PEM_FILE));
        variables.put("JAVA_TOOL_OPTIONS", "-Djavax.net.ssl.trustStore=" + directory + JAVA_FILE);
        return variables;
    }

    @Override
    public void resolved(String name, String address) {
        log.name(name, address);
    }

    @Override
    public Optional<byte[]> answer(Destination destination, String address, byte[] datagram) {
        log.request(new GatewayLog.Request(
                "udp", address, destination, "", matcher.find(datagram, datagram.length), datagram.length, true));
        return Optional.empty();
    }

    @Override
    public void serve(Connection connection) {
        if (!open.tryAcquire()) {
            log.drop();
            return;
        }
        try {
            Future<?> deadline = deadlines.schedule(
                    connection::close, connectionTime.toMillis() * connection.slowdown(), TimeUnit.MILLISECONDS);
            SinkholeConnection exchange = new SinkholeConnection(connection, authority);
            try {
                exchange.serve();
            } finally {
                deadline.cancel(false);
                exchange.report(matcher, log);
            }
        } finally {
            open.release();
        }
    }

    /** Waits for the connections that the end of the run closed, and returns the log. */
    public byte[] finish() {
        open.acquireUninterruptibly(MAX_OPEN);
        return log.bytes();
    }

    /** Returns how many requests were not read or not logged. */
    public long dropped() {
        return log.dropped();
    }

    @Override
    public void close() {
        deadlines.shutdownNow();
    }
}
