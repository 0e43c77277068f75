package dev.behaviorlock.isolation.docker.engine;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.behaviorlock.isolation.support.SetupException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;

/** Sends requests to one engine, in a version of its API that both sides know. */
final class EngineClient {
    static final Duration PATIENCE = Duration.ofMinutes(2);
    static final String JSON = "Content-Type: application/json\r\n";
    static final String TAR = "Content-Type: application/x-tar\r\n";

    /** API 1.41, of Docker 20.10, is the first with a private cgroup namespace. */
    private static final int OLDEST_API = 41;

    /** A later version could change what a field means, so it is used only when the engine has dropped this one. */
    private static final int NEWEST_API = 51;

    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    record Answer(int status, byte[] body) {}

    /** The engine's own version, such as 28.5.2, and the prefix of the API that is spoken with it. */
    record Version(String release, String prefix, boolean isPodman) {}

    private record VersionAnswer(
            @JsonProperty(required = true) String version,
            String apiVersion,
            String minApiVersion,
            List<Named> components) {}

    private record Named(String name) {}

    /** What the engine says of an error. */
    record Complaint(String message) {}

    private final Path socket;
    private volatile @Nullable Version version;

    EngineClient(Path socket) {
        this.socket = socket;
    }

    /** Returns the whole answer, whatever its status. */
    Answer send(String method, String path) {
        return send(method, path, "", 0, out -> {}, PATIENCE);
    }

    Answer send(String method, String path, String headers, byte[] body) {
        return send(method, path, headers, body.length, out -> out.write(body), PATIENCE);
    }

    Answer send(
            String method, String path, String headers, long length, IOConsumer<OutputStream> body, Duration patience) {
        return exchange(method, version().prefix() + path, headers, length, body, patience);
    }

    /** Returns an answer that is a success, for the caller to read as it arrives. */
    EngineRequest open(String method, String path, String headers) {
        String versioned = version().prefix() + path;
        EngineRequest exchange = null;
        try {
            exchange = new EngineRequest(socket, PATIENCE);
            exchange.begin(method, versioned, headers, 0);
            int status = exchange.status();
            if (status >= 300) {
                throw refused(new Answer(status, exchange.input().readAllBytes()));
            }
            return exchange;
        } catch (IOException | RuntimeException e) {
            IOUtils.closeQuietly(exchange);
            throw e instanceof RuntimeException refusal ? refusal : unreachable(e);
        }
    }

    /** Returns the body of a success, or throws what the engine said. */
    byte[] require(Answer answer) {
        if (answer.status() >= 300) {
            throw refused(answer);
        }
        return answer.body();
    }

    <T> T require(Answer answer, Class<T> type) {
        return parse(require(answer), type);
    }

    <T> T parse(byte[] body, Class<T> type) {
        return EngineJson.read(body, "the answer of the Docker engine at " + socket, type);
    }

    SetupException refused(Answer answer) {
        boolean explained = answer.body().length > 0 && answer.body()[0] == '{';
        return refused(explained ? parse(answer.body(), Complaint.class).message() : "status " + answer.status());
    }

    SetupException refused(String said) {
        return new SetupException("the Docker engine at " + socket + " failed: " + said, "see the engine's log");
    }

    Version version() {
        Version known = version;
        if (known == null) {
            VersionAnswer said = require(exchange("GET", "/version", "", 0, out -> {}, PATIENCE), VersionAnswer.class);
            String release = said.version();
            int newest = minor(said.apiVersion());
            if (newest < OLDEST_API) {
                throw new SetupException(
                        "the Docker engine at " + socket + " is too old: " + release, "use Docker 20.10 or later");
            }
            int oldest = said.minApiVersion().isEmpty() ? 0 : minor(said.minApiVersion());
            boolean isPodman = said.components().indexOf(new Named("Podman Engine")) == 0;
            known = new Version(release, "/v1." + Math.max(oldest, Math.min(newest, NEWEST_API)), isPodman);
            version = known;
        }
        return known;
    }

    private int minor(String api) {
        if (!api.matches("1\\.\\d{1,4}")) {
            throw refused("its API has the unknown version " + api);
        }
        return Integer.parseInt(api.substring(2));
    }

    private Answer exchange(
            String method, String path, String headers, long length, IOConsumer<OutputStream> body, Duration patience) {
        try (EngineRequest exchange = new EngineRequest(socket, patience)) {
            exchange.begin(method, path, headers, length);
            body.accept(exchange.output());
            return new Answer(exchange.status(), exchange.input().readAllBytes());
        } catch (IOException e) {
            throw length == 0 ? unreachable(e) : refused("it did not take " + method + " " + path + ": " + e);
        }
    }

    private SetupException unreachable(Exception e) {
        return new SetupException(
                "no Docker engine answers at " + socket + ": " + e.getMessage(),
                Files.exists(socket) && !Files.isWritable(socket)
                        ? "run as a member of the group that owns that socket, usually docker"
                        : "install and start Docker, or set DOCKER_HOST to its socket");
    }
}
