package dev.behaviorlock.isolation.docker.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.behaviorlock.evidence.json.Json;
import dev.behaviorlock.evidence.json.JsonException;
import dev.behaviorlock.evidence.json.JsonValue;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The few calls of the engine's API that are needed. Paths carry no version, so that every engine accepts them. */
public final class Engine {
    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final String TAR = "Content-Type: application/x-tar\r\n";
    private static final String JSON = "Content-Type: application/json\r\n";

    /** Writes a request's body. */
    public interface Body {
        void writeTo(OutputStream out) throws IOException;
    }

    private final Path socket;

    /** Uses the engine at an address, or else the one that Docker's client would. Nothing is connected yet. */
    public Engine(@Nullable String address) {
        socket = Endpoint.socket(
                address != null
                        ? address
                        : Endpoint.configured(System.getenv(), Path.of(System.getProperty("user.home"))));
    }

    public String version() {
        return get("/version")
                .orElseThrow(() -> refused("it has no version"))
                .get("Version")
                .asString();
    }

    /** Returns an object's description, or nothing if there is no such object. */
    public Optional<JsonValue> get(String path) {
        return call("GET", path, new byte[0], 404);
    }

    /** Creates a container and returns its id. */
    String create(Map<String, Object> specification) {
        return call("POST", "/containers/create", Json.writeLine(specification))
                .orElseThrow(() -> refused("it created no container"))
                .get("Id")
                .asString();
    }

    /** Creates a container that is only there for its files, and returns its id. */
    public String createIdle(String image) {
        return create(Json.object(
                "Image", image,
                "Cmd", List.of("/never-started"),
                "Labels", Ownership.labels(),
                "HostConfig", Map.of("NetworkMode", "none")));
    }

    /** Adds the files of a tar archive to a container, and makes an image of it. */
    public void commit(String container, byte[] archive, String tag) {
        call("PUT", "/containers/" + container + "/archive?path=/", archive);
        call("POST", "/commit?container=" + container + "&repo=" + tag.replace(":", "&tag="), "{}".getBytes(UTF_8));
    }

    void start(String container) {
        call("POST", "/containers/" + container + "/start", new byte[0]);
    }

    /** Stops a container if it still runs, and returns whether the kernel killed one of its processes for memory. */
    public boolean wasKilledForMemory(String container) {
        call("POST", "/containers/" + container + "/kill", new byte[0], 404, 409);
        call("POST", "/containers/" + container + "/wait", new byte[0], 404);
        return get("/containers/" + container + "/json")
                .map(found -> found.get("State").get("OOMKilled").asBoolean())
                .orElse(false);
    }

    /** Kills and removes a container, unless it is gone or someone else is removing it. */
    public void remove(String container) {
        String path = "/containers/" + container + "?force=1&v=1";
        // The engine answers 500, and keeps the container, when it ends by itself just as it is killed.
        call("DELETE", path, new byte[0], 404, 409, 500);
        call("DELETE", path, new byte[0], 404, 409);
    }

    public List<JsonValue> containers(String label) {
        String filter = new String(Json.canonical(Map.of("label", List.of(label))), UTF_8);
        return get("/containers/json?all=1&filters=" + URLEncoder.encode(filter, UTF_8))
                .map(JsonValue::items)
                .orElse(List.of());
    }

    /** Connects to a container's standard streams. */
    Exchange attach(String container) {
        Exchange exchange = open(
                "POST",
                "/containers/" + container + "/attach?stream=1&stdin=1&stdout=1&stderr=1",
                "Connection: Upgrade\r\nUpgrade: tcp\r\n");
        exchange.waitForEver();
        return exchange;
    }

    /** Returns a container's files as a tar stream. */
    public Exchange export(String container) {
        return open("GET", "/containers/" + container + "/export", "");
    }

    /** Loads an image archive of exactly this length. */
    public void load(long length, Body archive) {
        try (Exchange exchange = connect(PATIENCE.multipliedBy(5))) {
            exchange.begin("POST", "/images/load?quiet=1", TAR, length);
            archive.writeTo(exchange.output());
            check(exchange, exchange.status());
            // A failure after the head was sent is one of the progress messages.
            String progress = new String(exchange.input().readAllBytes(), UTF_8);
            for (String line : progress.lines().filter(text -> !text.isBlank()).toList()) {
                Optional<JsonValue> error = parse(line.getBytes(UTF_8)).find("error");
                if (error.isPresent()) {
                    throw refused(error.get().asString());
                }
            }
        } catch (IOException e) {
            throw refused("loading the image failed: " + e.getMessage());
        }
    }

    private Optional<JsonValue> call(String method, String path, byte[] body, int... tolerated) {
        try (Exchange exchange = connect(PATIENCE)) {
            String type = method.equals("PUT") ? TAR : JSON;
            exchange.begin(method, path, type, body.length);
            exchange.output().write(body);
            int status = exchange.status();
            if (IntStream.of(tolerated).anyMatch(code -> code == status)) {
                return Optional.empty();
            }
            check(exchange, status);
            byte[] answer = exchange.input().readAllBytes();
            return answer.length == 0 ? Optional.empty() : Optional.of(parse(answer));
        } catch (IOException e) {
            throw unreachable(e);
        }
    }

    private Exchange open(String method, String path, String headers) {
        try {
            Exchange exchange = connect(PATIENCE);
            try {
                exchange.begin(method, path, headers, 0);
                check(exchange, exchange.status());
                return exchange;
            } catch (IOException | RuntimeException e) {
                exchange.close();
                throw e;
            }
        } catch (IOException e) {
            throw unreachable(e);
        }
    }

    private Exchange connect(Duration patience) throws IOException {
        return new Exchange(socket, patience);
    }

    private void check(Exchange exchange, int status) throws IOException {
        if (status >= 300) {
            byte[] answer = exchange.input().readNBytes(1 << 16);
            throw refused(
                    answer.length > 0 && answer[0] == '{'
                            ? parse(answer).get("message").asString()
                            : "status " + status);
        }
    }

    private JsonValue parse(byte[] answer) {
        try {
            return Json.read(answer, "its answer");
        } catch (JsonException e) {
            throw refused(String.valueOf(e.getMessage()));
        }
    }

    private EngineException refused(String said) {
        return new EngineException("the Docker engine at " + socket + " failed: " + said, "see the engine's log");
    }

    private EngineException unreachable(IOException e) {
        return new EngineException(
                "no Docker engine answers at " + socket + ": " + e.getMessage(),
                Files.exists(socket) && !Files.isWritable(socket)
                        ? "run as a member of the group that owns that socket, usually docker"
                        : "install and start Docker, or set DOCKER_HOST to its socket");
    }
}
