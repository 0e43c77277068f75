package dev.behaviorlock.npm.registry;

import dev.behaviorlock.api.CancelledException;
import dev.behaviorlock.common.concurrent.Futures;
import dev.behaviorlock.npm.config.Addresses;
import dev.behaviorlock.npm.config.NpmConfig;
import java.io.IOException;
import java.io.InputStream;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.util.Deque;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLContext;
import org.apache.commons.io.function.IOFunction;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.Header;

/**
 * Sends requests under npm's settings, keeps their connections for the next, and gives each one a deadline.
 *
 * <p>HttpCore speaks the protocol. The JDK's client refuses a host with an underscore, such as a container's
 * {@code npm_proxy}, and Apache's full client prints a warning in every program that has set up no logging.
 */
final class HttpConnections implements AutoCloseable {
    /** The head of an answer, and its body, which can be read until the handler returns. */
    record Response(ClassicHttpResponse head, InputStream body) {
        /** Returns a header, or nothing. */
        String header(String name) {
            Header header = head.getFirstHeader(name);
            return header == null ? "" : header.getValue();
        }
    }

    private final NpmConfig config;
    private final SSLContext tls;
    private final ScheduledThreadPoolExecutor timer = new ScheduledThreadPoolExecutor(1, Futures.daemons("http"));
    private final Set<ServerConnection> open = ConcurrentHashMap.newKeySet();
    private final Map<String, Deque<ServerConnection>> idleByOrigin = new ConcurrentHashMap<>();

    HttpConnections(NpmConfig config) {
        this.config = config;
        this.tls = ServerCertificates.context(config);
        timer.setRemoveOnCancelPolicy(true);
    }

    <T> T get(URI address, Map<String, String> headers, IOFunction<Response, T> handler) throws IOException {
        long deadline = System.nanoTime() + config.timeout().toNanos();
        try {
            return get(address, headers, handler, deadline);
        } catch (IOException | RejectedExecutionException e) {
            // An interrupt, close() and the deadline all end a request by closing its socket.
            if (Thread.currentThread().isInterrupted()) {
                throw new CancelledException("interrupted; downloads and sandboxes were stopped", e);
            } else if (timer.isShutdown()) {
                throw Futures.closed(e);
            } else if (System.nanoTime() - deadline >= 0) {
                throw new SocketTimeoutException("the request timed out");
            }
            throw e;
        }
    }

    private <T> T get(URI address, Map<String, String> headers, IOFunction<Response, T> handler, long deadline)
            throws IOException {
        Deque<ServerConnection> idle =
                idleByOrigin.computeIfAbsent(Addresses.origin(address), origin -> new ConcurrentLinkedDeque<>());
        ServerConnection used = idle.pollLast();
        ServerConnection connection = used != null ? used : new ServerConnection(config.proxy(address), tls);
        open.add(connection);
        boolean reusable = false;
        boolean answered = false;
        try {
            Future<?> limit = timer.schedule(connection::close, deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
            try {
                Response response = connection.get(address, headers);
                answered = true;
                T result = handler.apply(response);
                reusable = connection.finish(response.head()) && limit.cancel(false);
                return result;
            } finally {
                limit.cancel(false);
            }
        } catch (IOException e) {
            if (used == null || answered) {
                throw e;
            }
            // A server may close an idle connection at any time, and that counts as no attempt.
            return get(address, headers, handler, deadline);
        } finally {
            if (reusable) {
                idle.addLast(connection);
            } else {
                open.remove(connection);
                connection.close();
            }
        }
    }

    @Override
    public void close() {
        timer.shutdownNow();
        open.forEach(ServerConnection::close);
    }
}
