package dev.behaviorlock.npm.resolve;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.isolation.Destination;
import dev.behaviorlock.api.isolation.Gateway;
import dev.behaviorlock.npm.config.NpmConfig;
import dev.behaviorlock.npm.registry.Freshness;
import dev.behaviorlock.npm.registry.Registry;
import dev.behaviorlock.npm.registry.Release;
import dev.behaviorlock.npm.tarball.DownloadCache;
import dev.behaviorlock.npm.testing.FixturePackage;
import dev.behaviorlock.npm.testing.TestRegistry;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RelayTest {
    private record Streams(InputStream input, OutputStream output, Destination destination, String address)
            implements Gateway.Connection {
        @Override
        public void close() {}
    }

    @TempDir
    Path temp;

    private final TestRegistry upstream = TestRegistry.start("/private/", "decoy-token")
            .publish(FixturePackage.named("@s/a", "1.0.0")
                    .script("install", "hidden-script")
                    .dependency("kept", "^1")
                    .dependency("cloned", "hidden/repository")
                    .entry("peerDependencies", "peer", "https://hidden.invalid/p.tgz")
                    .entry("peerDependenciesMeta", "peer", Map.of("optional", true))
                    .dependency("../hidden", "1"));

    @AfterEach
    void stop() {
        upstream.close();
    }

    @Test
    void servesARedactedListAndNothingOfTheRegistry() throws IOException {
        String answer = ask("GET /@s%2fa HTTP/1.1\r\nAuthorization: Bearer other\r\n\r\nGET /unknown HTTP/1.1\r\n\r\n");
        assertTrue(answer.startsWith("HTTP/1.1 200") && answer.contains("HTTP/1.1 404"), answer);
        assertTrue(answer.contains("\"dependencies\":{\"kept\":\"^1\"}"), answer);
        for (String secret : List.of("hidden", "decoy-token", "127.0.0.1", "private")) {
            assertFalse(answer.contains(secret), answer);
        }
        assertEquals(
                new TestRegistry.Request("/private/@s/a", "Bearer decoy-token"),
                upstream.requests().get(0));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "PUT /@s%2fa",
                "GET /-/whoami",
                "GET /@s/a/-/a-1.0.0.tgz",
                "GET /..",
                "GET /@s%2f..",
                "GET /a?write=true",
                "GET http://other.invalid/a",
                "CONNECT other.invalid:443",
                "GET /",
                "GET /a/-/stand-in-.tgz"
            })
    void passesNothingElseOn(String request) throws IOException {
        assertTrue(ask(request + " HTTP/1.1\r\n\r\n").startsWith("HTTP/1.1 40"));
        assertEquals(List.of(), upstream.requests());
    }

    private String ask(String request) throws IOException {
        NpmConfig config = upstream.config(temp);
        ByteArrayOutputStream answer = new ByteArrayOutputStream();
        try (Registry registry = new Registry(
                config, new DownloadCache(temp), new Freshness(Clock.systemUTC(), false, false, null), null)) {
            RedactedRegistry redacted = new RedactedRegistry(
                    registry, new Release("app", "1.0.0", Map.of()), Map.of(), release -> new byte[0]);
            new Relay(redacted, false)
                    .serve(new Streams(
                            new ByteArrayInputStream(request.getBytes(UTF_8)), answer, Relay.DESTINATION, ""));
        }
        return answer.toString(UTF_8);
    }
}
