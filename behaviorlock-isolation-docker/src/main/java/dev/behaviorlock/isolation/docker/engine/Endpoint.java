package dev.behaviorlock.isolation.docker.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.behaviorlock.api.Digest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Finds the engine's socket as Docker's own client does. */
public final class Endpoint {
    private static final String SCHEME = "unix://";

    private Endpoint() {}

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
                context = read(settings).path("currentContext").asText("");
            }
            if (context.isEmpty() || context.equals("default")) {
                return SCHEME + "/var/run/docker.sock";
            }
            String key = Digest.of(context.getBytes(UTF_8)).hex();
            return EngineJson.text(
                    read(directory.resolve("contexts/meta").resolve(key).resolve("meta.json")),
                    "/Endpoints/docker/Host");
        } catch (EngineException | IOException e) {
            String why = e instanceof EngineException malformed ? malformed.problem() : e.toString();
            throw new EngineException(
                    "Docker's current context cannot be read: " + why, "repair it, or set DOCKER_HOST");
        }
    }

    /** Returns the socket that an address names. */
    public static Path socket(String address) {
        if (!address.startsWith(SCHEME + "/") || address.indexOf(0) >= 0) {
            throw new EngineException(
                    "the Docker engine at " + address + " is not a Unix socket of this machine",
                    "set DOCKER_HOST to unix:///PATH");
        }
        return Path.of(address.substring(SCHEME.length()));
    }

    private static JsonNode read(Path file) throws IOException {
        return EngineJson.read(Files.readAllBytes(file), file.toString());
    }
}
