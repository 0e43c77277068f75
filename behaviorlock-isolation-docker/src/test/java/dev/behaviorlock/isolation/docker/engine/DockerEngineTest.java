package dev.behaviorlock.isolation.docker.engine;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.isolation.docker.RunnerImages;
import dev.behaviorlock.isolation.docker.TestEngine;
import dev.behaviorlock.isolation.support.SetupException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DockerEngineTest {
    private static final String FAILED = "500 {'message':'could not kill'}";
    private static final String BUSY = "409 {'message':'removal is already in progress'}";

    @TempDir
    Path directory;

    private ScriptedEngine answering(String... answers) throws IOException {
        return new ScriptedEngine(directory.resolve("s"), "1.24", "1.45", answers);
    }

    private static void assertFails(String problem, Executable call) {
        String message = assertThrows(SetupException.class, call).problem();
        assertTrue(message.contains(problem), message);
    }

    @ParameterizedTest
    @CsvSource({"1.12, 1.41, 1.41", "1.24, 1.45, 1.45", "1.44, 1.53, 1.51", "1.60, 1.70, 1.60"})
    void speaksTheNewestApiThatBothSidesKnow(String oldest, String newest, String chosen) throws IOException {
        try (ScriptedEngine scripted = new ScriptedEngine(directory.resolve("s"), oldest, newest, "204 ")) {
            scripted.engine.start("c");
            assertEquals(List.of("POST /v" + chosen + "/containers/c/start"), scripted.requests);
        }
    }

    @Test
    void refusesAnEngineThatWouldIgnorePartOfTheSpecification() throws IOException {
        try (ScriptedEngine scripted = new ScriptedEngine(directory.resolve("s"), "1.12", "1.40", "204 ")) {
            assertFails("too old", () -> scripted.engine.start("c"));
        }
    }

    @Test
    void refusesARootlessEngineOnlyUnderCgroupVersionOne() throws IOException {
        try (ScriptedEngine scripted = answering(
                "200 {'CgroupVersion':'1','SecurityOptions':['name=seccomp,profile=default']}",
                "200 {'CgroupVersion':'2','SecurityOptions':['name=rootless']}",
                "200 {'CgroupVersion':'1','SecurityOptions':['name=seccomp,profile=default','name=rootless']}")) {
            scripted.engine.requireLimits();
            scripted.engine.requireLimits();
            assertFails("rootless on a host with cgroup v1", scripted.engine::requireLimits);
        }
    }

    @Test
    void aRemovalOutlastsAnEndingContainerAnotherClientAndAnInterrupt() throws IOException {
        try (ScriptedEngine scripted = answering(FAILED, FAILED, BUSY, BUSY, "404 {}")) {
            Thread.currentThread().interrupt();
            scripted.engine.remove("c");
            assertTrue(Thread.interrupted());
            assertEquals(5, scripted.requests.size());
        }
    }

    @Test
    void aRemovalThatKeepsFailingIsReported() throws IOException {
        try (ScriptedEngine scripted = answering(FAILED)) {
            assertFails("could not kill", () -> scripted.engine.remove("c"));
        }
    }

    @Test
    void aKillForMemoryIsFoundThoughTheContainerWasJustEnding() throws IOException {
        try (ScriptedEngine scripted = answering(FAILED, "409 {}", "200 {}", "200 {'State':{'OOMKilled':true}}")) {
            assertTrue(scripted.engine.wasKilledForMemory("c"));
        }
    }

    @Test
    void aSweepGoesOnPastAContainerThatCannotBeRemoved() throws IOException {
        String listed = "200 [{'Id':'a','State':'dead','Created':1},{'Id':'b','State':'exited','Created':1}]";
        try (ScriptedEngine scripted = answering(listed, "403 {'message':'no'}", "204 ")) {
            Ownership.sweep(scripted.engine);
            assertEquals("DELETE /v1.45/containers/b?force=1&v=1", scripted.requests.get(2));
        }
    }

    @Test
    void aLoadThatFailsLateIsAFailure() throws IOException {
        try (ScriptedEngine scripted = answering("200 {'stream':'a'}\r\n{'errorDetail':{'message':'no space'}}\r\n")) {
            assertFails("no space", () -> scripted.engine.load(0, out -> {}));
        }
    }

    @Test
    void aContainerIsGoneForEachOfSeveralClientsThatRemoveIt() throws Exception {
        DockerEngine engine = TestEngine.engine();
        String id = engine.createIdle(TestEngine.image(RunnerImages.Contents.MINIMAL));
        Callable<Boolean> removal = () -> {
            engine.remove(id);
            return engine.get("/containers/" + id + "/json", Map.class).isEmpty();
        };
        assertEquals(Set.of(true), Set.copyOf(TestEngine.atOnce(Collections.nCopies(8, removal))));
    }
}
