package dev.behaviorlock.isolation.docker.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.behaviorlock.api.Digest;
import dev.behaviorlock.isolation.support.SetupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Finds the engine's socket as Docker's own client does. */
public final class Endpoint {
    private static final String SCHEME = "unix://";

    private record ClientSettings(String currentContext) {}

    private record ClientContext(Map<String, ContextEndpoint> endpoints) {}

    private record ContextEndpoint(
            @JsonProperty(required = true) String host) {}

    /** Returns the address that the variables, or else the client's current context, name. */
    public static String configured(Map<String, String> environment, Path home) {
        String host = environment.getOrDefault("DOCKER_HOST", "");
        if (!host.isEmpty()) {
            return host;
        }
        String named = environment.getOrDefault("DOCKER_CONFIG", "");
        Path directory = named.isEmpty() ? home.resolve(".docker") : Path.of(named);
        String context = environment.getOrDefault("DOCKER_CONTEXT", "");
        try {
            Path settings = directory.resolve("config.json");
            if (context.isEmpty() && Files.isReadable(settings)) {
                context = read(settings, ClientSettings.class).currentContext();
            }
            if (context.isEmpty() || context.equals("default")) {
                return SCHEME + "/var/run/docker.sock";
            }
            String key = Digest.of(context.getBytes(UTF_8)).hex();
            Path described = directory.resolve("contexts/meta").resolve(key).resolve("meta.json");
            ContextEndpoint endpoint =
                    read(described, ClientContext.class).endpoints().get("docker");
            if (endpoint == null) {
                throw new IOException(described + " names no engine");
            }
            return endpoint.host();
        } catch (SetupException | IOException e) {
            String why = e instanceof SetupException malformed ? malformed.problem() : e.toString();
            throw new SetupException(
                    "Docker's current context cannot be read: " + why, "repair it, or set DOCKER_HOST");
        }
    }

    public static boolean isSocket(String address) {
        return address.startsWith(SCHEME + "/") && address.indexOf(0) < 0;
    }

    /** Returns the socket that an address names. */
    public static Path socket(String address) {
        if (!isSocket(address)) {
            throw new SetupException(
                    "the Docker engine at " + address + " is not a Unix socket of this machine",
                    "set DOCKER_HOST to unix:///PATH");
        }
        return Path.of(address.substring(SCHEME.length()));
    }

    private static <T> T read(Path file, Class<T> type) throws IOException {
        return EngineJson.read(Files.readAllBytes(file), file.toString(), type);
    }
}
