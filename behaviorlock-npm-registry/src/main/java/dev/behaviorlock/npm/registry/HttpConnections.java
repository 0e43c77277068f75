package dev.behaviorlock.npm.registry;

import dev.behaviorlock.common.concurrent.Futures;
import dev.behaviorlock.npm.config.Addresses;
import dev.behaviorlock.npm.config.NpmConfig;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.SocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLContext;

/** The JDK's HTTP client under npm's settings, with what it lacks on Java 17: a time limit for a body, and an end. */
final class HttpConnections implements AutoCloseable {
    static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(15);
    private static final int THREADS = Math.min(8, Runtime.getRuntime().availableProcessors());

    private final NpmConfig config;
    private final ThreadGroup threads = new ThreadGroup("behaviorlock-http");
    private final ScheduledThreadPoolExecutor executor = new ScheduledThreadPoolExecutor(THREADS, this::newThread);
    private final Set<Response> open = ConcurrentHashMap.newKeySet();
    private final Set<HttpURLConnection> waiting = ConcurrentHashMap.newKeySet();
    private final SSLContext tls;
    private final HttpClient client;

    HttpConnections(NpmConfig config) {
        this.config = config;
        this.tls = Trust.context(config);
        executor.setRemoveOnCancelPolicy(true);
        HttpClient.Builder builder = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .connectTimeout(CONNECT_TIMEOUT)
                .sslContext(tls)
                .proxy(new Proxies())
                .executor(executor);
        // The client's own thread joins the group of the one that builds it, where close() can reach it.
        client = Futures.await(executor.submit(builder::build));
    }

    Response get(URI address, Map<String, String> headers) throws IOException {
        long deadline = System.nanoTime() + config.timeout().toNanos();
        if (address.getHost() == null) {
            return getFromUnderscoreHost(address, headers, deadline);
        }
        HttpRequest.Builder request =
                HttpRequest.newBuilder(address).timeout(config.timeout()).header("User-Agent", "behaviorlock");
        headers.forEach(request::header);
        config.proxy(address)
                .map(Addresses::login)
                .ifPresent(login -> request.header("Proxy-Authorization", NpmConfig.basic(login)));
        try {
            HttpResponse<InputStream> answer = client.send(request.build(), HttpResponse.BodyHandlers.ofInputStream());
            return new Response(answer.statusCode(), answer.headers(), answer.body(), deadline);
        } catch (InterruptedException e) {
            throw Futures.interrupted(e);
        } catch (IOException | RejectedExecutionException e) {
            if (executor.isShutdown()) {
                throw Futures.closed(e);
            }
            throw e;
        } catch (IllegalArgumentException e) {
            // This is how the client reports a malformed length.
            throw new IOException("the answer is not HTTP", e);
        }
    }

    private Response getFromUnderscoreHost(URI address, Map<String, String> headers, long deadline) throws IOException {
        HttpURLConnection request = UnderscoreHosts.request(
                address,
                headers,
                new Proxies().select(address).get(0),
                config.proxy(address).map(Addresses::login).orElse(null),
                tls,
                config.timeout());
        request.setRequestProperty("User-Agent", "behaviorlock");
        waiting.add(request);
        try {
            InputStream body = UnderscoreHosts.body(request);
            Map<String, List<String>> fields = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
            request.getHeaderFields()
                    .forEach((name, values) -> fields.put(Objects.requireNonNullElse(name, "status"), values));
            return new Response(
                    request.getResponseCode(), HttpHeaders.of(fields, (name, value) -> true), body, deadline);
        } catch (IOException | RejectedExecutionException e) {
            if (executor.isShutdown()) {
                throw Futures.closed(e);
            }
            throw e;
        } finally {
            waiting.remove(request);
        }
    }

    /** The client closes its connections when its thread is interrupted. */
    @Override
    public void close() {
        executor.shutdownNow();
        open.forEach(Response::close);
        waiting.forEach(UnderscoreHosts::abandon);
        threads.interrupt();
    }

    private Thread newThread(Runnable task) {
        Thread thread = new Thread(threads, task, threads.getName());
        thread.setDaemon(true);
        return thread;
    }

    /** An answer, which is closed at its deadline: nothing else ends a read that waits. */
    final class Response implements AutoCloseable {
        private final int status;
        private final HttpHeaders headers;
        private final InputStream body;
        private final Future<?> limit;
        private final long deadline;

        private Response(int status, HttpHeaders headers, InputStream body, long deadline) {
            this.status = status;
            this.headers = headers;
            this.body = body;
            this.deadline = deadline;
            this.limit = executor.schedule(this::closeBody, deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
            open.add(this);
        }

        int status() {
            return status;
        }

        /** Returns a header, or nothing. */
        String header(String name) {
            return headers.firstValue(name).orElse("");
        }

        InputStream body() {
            return body;
        }

        /** Returns a failure to read the body, or its true cause if the body was closed from here. */
        IOException explain(IOException failure) {
            if (executor.isShutdown()) {
                throw Futures.closed(failure);
            }
            return System.nanoTime() - deadline >= 0 ? new HttpTimeoutException("the answer timed out") : failure;
        }

        @Override
        public void close() {
            open.remove(this);
            limit.cancel(false);
            closeBody();
        }

        private void closeBody() {
            try {
                body.close();
            } catch (IOException e) {
                // It is of no further use either way.
            }
        }
    }

    private final class Proxies extends ProxySelector {
        @Override
        public List<Proxy> select(URI address) {
            return List.of(config.proxy(address)
                    .map(proxy -> new Proxy(
                            Proxy.Type.HTTP, new InetSocketAddress(Addresses.host(proxy), Addresses.port(proxy))))
                    .orElse(Proxy.NO_PROXY));
        }

        @Override
        public void connectFailed(URI address, SocketAddress proxy, IOException failure) {
            // There is no other proxy to try, and the request fails with this cause.
        }
    }
}
