package dev.behaviorlock.isolation.docker.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.isolation.docker.engine.EngineClient.Answer;
import dev.behaviorlock.isolation.support.SetupException;
import dev.behaviorlock.isolation.support.Workers;
import java.io.OutputStream;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;

/** The few calls of the engine's API that are needed. */
public final class DockerEngine {
    private static final int NOT_FOUND = 404;
    private static final int CONFLICT = 409;
    private static final int FAILED = 500;
    private static final int MOST_FAILURES = 6;

    /** A container as the engine lists it. It was created so many seconds after 1970. */
    public record ListedContainer(
            @JsonProperty(required = true) String id,
            @JsonProperty(required = true) String state,
            long created,
            Map<String, String> labels) {}

    private record EngineInfo(List<String> securityOptions, String cgroupVersion) {}

    private record Created(@JsonProperty(required = true) String id) {}

    private record Inspected(@Nullable ContainerState state) {}

    private record ContainerState(boolean oomKilled) {}

    private record LoadProgress(EngineClient.@Nullable Complaint errorDetail) {}

    private final EngineClient client;

    /** Uses the engine at an address, or else the one that Docker's client would. Nothing is connected yet. */
    public DockerEngine(@Nullable String address) {
        Path home = Path.of(System.getProperty("user.home"));
        client = new EngineClient(
                Endpoint.socket(address != null ? address : Endpoint.configured(System.getenv(), home)));
    }

    public String version() {
        return client.version().release();
    }

    /** Podman answers Docker's API, but ignores some of its settings and has defaults of its own. */
    public boolean isPodman() {
        return client.version().isPodman();
    }

    /** Throws if the engine says that it is one that would ignore a container's limits, or fail on them. */
    public void requireLimits() {
        EngineInfo info = client.require(client.send("GET", "/info"), EngineInfo.class);
        if (info.securityOptions().contains("name=rootless")
                && info.cgroupVersion().equals("1")) {
            throw new SetupException(
                    "the engine is rootless on a host with cgroup v1, where it cannot limit memory or processes",
                    "boot with systemd.unified_cgroup_hierarchy=1, or use an engine that runs as root");
        }
    }

    /** Returns an object's description, or nothing if there is no such object. */
    public <T> Optional<T> get(String path, Class<T> type) {
        Answer answer = client.send("GET", path);
        return answer.status() == NOT_FOUND ? Optional.empty() : Optional.of(client.require(answer, type));
    }

    /** Creates a container and returns its id. */
    String create(Map<String, Object> specification) {
        byte[] body = Json.canonical(specification);
        return client.require(client.send("POST", "/containers/create", EngineClient.JSON, body), Created.class)
                .id();
    }

    /** Creates a container that is only there for its files, and returns its id. */
    public String createIdle(String image) {
        return create(Map.of(
                "Image", image,
                "Cmd", List.of("/never-started"),
                "Labels", Ownership.labels(),
                "HostConfig", Map.of("NetworkMode", "none")));
    }

    /** Adds the files of a tar archive to a container, and makes an image of it. */
    public void commit(String container, byte[] archive, String tag) {
        client.require(client.send("PUT", "/containers/" + container + "/archive?path=/", EngineClient.TAR, archive));
        String path = "/commit?container=" + container + "&repo=" + tag.replace(":", "&tag=");
        client.require(client.send("POST", path, EngineClient.JSON, "{}".getBytes(UTF_8)));
    }

    void start(String container) {
        client.require(client.send("POST", "/containers/" + container + "/start"));
    }

    /** Stops a container if it still runs, and returns whether the kernel killed one of its processes for memory. */
    public boolean wasKilledForMemory(String container) {
        insist("POST", "/containers/" + container + "/kill", Set.of(NOT_FOUND, CONFLICT));
        insist("POST", "/containers/" + container + "/wait", Set.of(NOT_FOUND));
        return get("/containers/" + container + "/json", Inspected.class)
                .map(Inspected::state)
                .map(ContainerState::oomKilled)
                .orElse(false);
    }

    /** Kills and removes a container. It is gone when this returns, also if someone else was removing it. */
    public void remove(String container) {
        insist("DELETE", "/containers/" + container + "?force=1&v=1", Set.of(NOT_FOUND));
    }

    /**
     * Repeats an order that met its container between two states. The engine fails an order to kill one that is just
     * ending by itself, and reports a conflict for as long as another client's removal takes.
     */
    private void insist(String method, String path, Set<Integer> asGoodAsDone) {
        long start = System.nanoTime();
        int failures = 0;
        for (long pause = 20; ; pause = Math.min(2 * pause, 1000)) {
            Answer answer = client.send(method, path);
            if (answer.status() < 300 || asGoodAsDone.contains(answer.status())) {
                return;
            }
            boolean passing = answer.status() == CONFLICT || (answer.status() == FAILED && ++failures < MOST_FAILURES);
            if (!passing || System.nanoTime() - start > EngineClient.PATIENCE.toNanos()) {
                throw client.refused(answer);
            }
            Workers.pause(Duration.ofMillis(pause));
        }
    }

    public List<ListedContainer> containers(String label) {
        String filter = URLEncoder.encode(new String(Json.canonical(Map.of("label", List.of(label))), UTF_8), UTF_8);
        return List.of(client.require(
                client.send("GET", "/containers/json?all=1&filters=" + filter), ListedContainer[].class));
    }

    /** Connects to a container's standard streams. */
    EngineRequest attach(String container) {
        EngineRequest exchange = client.open(
                "POST",
                "/containers/" + container + "/attach?stream=1&stdin=1&stdout=1&stderr=1",
                "Connection: Upgrade\r\nUpgrade: tcp\r\n");
        exchange.waitForEver();
        return exchange;
    }

    /** Returns a container's files as a tar stream. */
    public EngineRequest export(String container) {
        return client.open("GET", "/containers/" + container + "/export", "");
    }

    /** Loads an image archive of exactly this length. */
    public void load(long length, IOConsumer<OutputStream> archive) {
        Answer answer = client.send(
                "POST",
                "/images/load?quiet=1",
                EngineClient.TAR,
                length,
                archive,
                EngineClient.PATIENCE.multipliedBy(5));
        // A failure after the head was sent is one of the progress messages.
        for (String line : new String(client.require(answer), UTF_8).lines().toList()) {
            EngineClient.Complaint failure =
                    client.parse(line.getBytes(UTF_8), LoadProgress.class).errorDetail();
            if (failure != null) {
                throw client.refused(failure.message());
            }
        }
    }
}
