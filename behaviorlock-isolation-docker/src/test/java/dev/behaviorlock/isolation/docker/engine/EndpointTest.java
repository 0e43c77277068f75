package dev.behaviorlock.isolation.docker.engine;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.behaviorlock.isolation.docker.TestEngine;
import dev.behaviorlock.isolation.support.SetupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EndpointTest {
    private static final String DEFAULT = "unix:///var/run/docker.sock";

    @TempDir
    Path home;

    private void settings(String text) throws IOException {
        Files.writeString(Files.createDirectories(home.resolve(".docker")).resolve("config.json"), text);
    }

    @Test
    void findsTheContextThatDockersClientMade() throws Exception {
        TestEngine.engine();
        String directory = "--config=" + home.resolve(".docker");
        TestEngine.docker(directory, "context", "create", "other", "--docker=host=unix:///other.sock");
        assertEquals(DEFAULT, Endpoint.configured(Map.of(), home));
        assertEquals("unix:///other.sock", Endpoint.configured(Map.of("DOCKER_CONTEXT", "other"), home));
        settings("\uFEFF{\r\n\t\"currentContext\": \"other\"\r\n}");
        assertEquals("unix:///other.sock", Endpoint.configured(Map.of("DOCKER_HOST", ""), home));
        assertEquals("unix:///named", Endpoint.configured(Map.of("DOCKER_HOST", "unix:///named"), home));
    }

    @Test
    void emptySettingsMeanTheDefaultButALostContextDoesNot() throws IOException {
        settings("\n");
        assertEquals(DEFAULT, Endpoint.configured(Map.of(), home));
        settings("{\"currentContext\": \"lost\"}");
        assertThrows(SetupException.class, () -> Endpoint.configured(Map.of(), home));
    }

    @Test
    void refusesAnEngineOnAnotherMachine() {
        for (String address : List.of("tcp://engine.invalid:2375", "ssh://engine.invalid", "unix://relative")) {
            assertThrows(SetupException.class, () -> Endpoint.socket(address), address);
        }
    }
}
