package dev.behaviorlock.isolation.docker.engine;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.evidence.json.Json;
import dev.behaviorlock.evidence.json.JsonValue;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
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
            if (context.isEmpty() && Files.isReadable(settings) && !isBlank(settings)) {
                context = read(settings)
                        .find("currentContext")
                        .map(JsonValue::asString)
                        .orElse("");
            }
            if (context.isEmpty() || context.equals("default")) {
                return SCHEME + "/var/run/docker.sock";
            }
            String key = HexFormat.of().formatHex(sha256(context));
            return read(directory.resolve("contexts/meta").resolve(key).resolve("meta.json"))
                    .get("Endpoints")
                    .get("docker")
                    .get("Host")
                    .asString();
        } catch (BehaviorLockException | IOException e) {
            throw new EngineException(
                    "Docker's current context cannot be read: " + e.getMessage(), "repair it, or set DOCKER_HOST");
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

    private static boolean isBlank(Path file) throws IOException {
        return Files.size(file) < 16 && Files.readString(file, ISO_8859_1).isBlank();
    }

    private static JsonValue read(Path file) {
        return Json.read(file, 16 << 20);
    }

    private static byte[] sha256(String text) {
        try {
            return MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
