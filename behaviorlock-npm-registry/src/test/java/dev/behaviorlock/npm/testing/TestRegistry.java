package dev.behaviorlock.npm.testing;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.npm.config.NpmConfig;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/** An npm registry on loopback, with an optional path prefix and token, scripted failures, and a log of requests. */
public final class TestRegistry implements AutoCloseable {
    /** A request by its decoded path. The authorization is empty when there was none. */
    public record Request(String path, String authorization) {}

    /** An answer in place of the usual one. */
    public interface Answer {
        void give(HttpExchange exchange) throws IOException;
    }

    private record Script(String pathSuffix, AtomicInteger remaining, Answer answer) {}

    static {
        // Without it every chunked answer waits 40 ms for a delayed acknowledgement.
        System.setProperty("sun.net.httpserver.nodelay", "true");
    }

    private final HttpServer server;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final String prefix;
    private final @Nullable String token;
    private final Map<String, Map<String, Object>> versions = new HashMap<>();
    private final Map<String, Map<String, Object>> times = new HashMap<>();
    private final Map<String, byte[]> documents = new ConcurrentHashMap<>();
    private final List<Script> scripts = new CopyOnWriteArrayList<>();
    private final List<Request> requests = new CopyOnWriteArrayList<>();

    private TestRegistry(String prefix, @Nullable String token, @Nullable SSLContext tls) {
        this.prefix = prefix;
        this.token = token;
        InetSocketAddress loopback = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
        try {
            server = tls == null ? HttpServer.create(loopback, 100) : HttpsServer.create(loopback, 100);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        if (server instanceof HttpsServer secure) {
            secure.setHttpsConfigurator(new HttpsConfigurator(tls));
        }
        server.setExecutor(threads);
        server.createContext("/", this::handle);
        server.start();
    }

    /** Starts a public registry at the root. */
    public static TestRegistry start() {
        return start("/", null);
    }

    /** Starts one under a prefix such as {@code /npm/private/}, which answers 401 without the token. */
    public static TestRegistry start(String prefix, @Nullable String token) {
        return new TestRegistry(prefix, token, null);
    }

    public static TestRegistry startSecure(SSLContext tls, @Nullable String token) {
        return new TestRegistry("/", token, tls);
    }

    /** Returns its address, ending in a slash. */
    public String url() {
        return (server instanceof HttpsServer ? "https" : "http") + "://127.0.0.1:"
                + server.getAddress().getPort() + prefix;
    }

    /** Returns an .npmrc that names it, with its token and quick retries. */
    public String npmrc() {
        return "registry=" + url() + "\nfetch-retry-mintimeout=1\nnoproxy=127.0.0.1\n"
                + (token == null ? "" : url().substring(url().indexOf("//")) + ":_authToken=" + token + "\n");
    }

    /** Writes {@link #npmrc()} and more lines into a home directory, and reads it with no variable set. */
    public NpmConfig config(Path home, String... moreLines) {
        try {
            Files.writeString(Files.createDirectories(home).resolve(".npmrc"), npmrc() + String.join("\n", moreLines));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return NpmConfig.load(Map.of(), home, null);
    }

    /** Publishes packages. The last of a name is its latest. */
    public TestRegistry publish(FixturePackage... packages) {
        for (FixturePackage fixture : packages) {
            publish(fixture, metadata -> {});
        }
        return this;
    }

    /** Publishes a package whose metadata is edited, so that it can disagree with the tarball. */
    public TestRegistry publish(FixturePackage fixture, Consumer<Map<String, Object>> edit) {
        return publish(fixture, Instant.parse("2020-01-01T00:00:00Z"), edit);
    }

    public synchronized TestRegistry publish(FixturePackage fixture, Instant time, Consumer<Map<String, Object>> edit) {
        String name = fixture.name();
        byte[] tarball = fixture.tarball();
        Map<String, Object> metadata = fixture.manifest();
        metadata.put(
                "dist",
                Map.of("tarball", url() + tarballPath(fixture), "integrity", FixturePackage.integrity(tarball)));
        metadata.put("_hasShrinkwrap", fixture.has("npm-shrinkwrap.json"));
        edit.accept(metadata);
        versions.computeIfAbsent(name, key -> new LinkedHashMap<>()).put(fixture.version(), metadata);
        times.computeIfAbsent(name, key -> new LinkedHashMap<>()).put(fixture.version(), time.toString());
        Map<String, Object> packument = Map.of(
                "name", name,
                "dist-tags", Map.of("latest", fixture.version()),
                "versions", versions.get(name),
                "time", times.get(name));
        return serve(tarballPath(fixture), tarball)
                .serve(name + "/" + fixture.version(), Json.writeLine(metadata))
                .serve(name, Json.writeLine(packument));
    }

    /** Publishes any bytes as a package's tarball. */
    public TestRegistry publish(FixturePackage fixture, byte[] tarball) {
        Map<String, String> dist =
                Map.of("tarball", url() + tarballPath(fixture), "integrity", FixturePackage.integrity(tarball));
        return publish(fixture, metadata -> metadata.put("dist", dist)).serve(tarballPath(fixture), tarball);
    }

    /** Serves bytes at a path relative to {@link #url()}, in place of what was there. */
    public TestRegistry serve(String path, byte[] content) {
        documents.put(prefix + path, content);
        return this;
    }

    /** Returns where a package's tarball is, relative to {@link #url()}. */
    public static String tarballPath(FixturePackage fixture) {
        String name = fixture.name();
        return name + "/-/" + name.substring(name.indexOf('/') + 1) + "-" + fixture.version() + ".tgz";
    }

    /** Answers the next requests whose path ends so with these statuses, one each. */
    public TestRegistry fail(String pathSuffix, int... statuses) {
        Arrays.stream(statuses)
                .forEach(status -> script(pathSuffix, 1, exchange -> exchange.sendResponseHeaders(status, -1)));
        return this;
    }

    public TestRegistry redirect(String pathSuffix, String location) {
        return script(pathSuffix, Integer.MAX_VALUE, exchange -> {
            exchange.getResponseHeaders().add("Location", location);
            exchange.sendResponseHeaders(302, -1);
        });
    }

    /** Gives an answer of the test's own to some requests whose path ends so. */
    public TestRegistry script(String pathSuffix, int count, Answer answer) {
        scripts.add(new Script(pathSuffix, new AtomicInteger(count), answer));
        return this;
    }

    public List<Request> requests() {
        return List.copyOf(requests);
    }

    /** Returns how many requests had a path that ends so. */
    public long count(String pathSuffix) {
        return requests.stream()
                .filter(request -> request.path().endsWith(pathSuffix))
                .count();
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            String path = exchange.getRequestURI().getPath();
            String authorization =
                    String.join(",", exchange.getRequestHeaders().getOrDefault("Authorization", List.of()));
            requests.add(new Request(path, authorization));
            for (Script script : scripts) {
                if (path.endsWith(script.pathSuffix()) && script.remaining().getAndDecrement() > 0) {
                    script.answer().give(exchange);
                    return;
                }
            }
            byte[] content = documents.get(path);
            if (token != null && !authorization.equals("Bearer " + token)) {
                exchange.sendResponseHeaders(401, -1);
            } else if (content == null) {
                exchange.sendResponseHeaders(404, -1);
            } else if (path.endsWith(".tgz")) {
                exchange.sendResponseHeaders(200, content.length);
                exchange.getResponseBody().write(content);
            } else {
                exchange.getResponseHeaders().add("Content-Encoding", "gzip");
                exchange.sendResponseHeaders(200, 0);
                exchange.getResponseBody().write(RawTar.gzip(content));
            }
        }
    }
}
