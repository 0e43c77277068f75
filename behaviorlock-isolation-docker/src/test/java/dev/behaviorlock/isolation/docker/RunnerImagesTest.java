package dev.behaviorlock.isolation.docker;

import static dev.behaviorlock.isolation.docker.RunnerImages.Contents.MINIMAL;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.behaviorlock.api.isolation.IsolationException;
import dev.behaviorlock.api.isolation.RequestRefusedException;
import dev.behaviorlock.isolation.docker.engine.EngineJson;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunnerImagesTest {
    @Test
    @Tag("exhaustive")
    void theSameFilesGiveTheSameImage() throws Exception {
        String id = TestEngine.image(MINIMAL);
        String tag = "behaviorlock-test:" + UUID.randomUUID();
        Callable<String> build = () -> new RunnerImages(null).build(MINIMAL, tag);
        assertEquals(List.of(id, id), TestEngine.atOnce(List.of(build, build)));
        String loaded = TestEngine.docker("inspect", "--format={{.Metadata.LastTagTime}}", tag);
        assertEquals(id, build.call());
        assertEquals(
                loaded, TestEngine.docker("inspect", "--format={{.Metadata.LastTagTime}}", tag), "it was loaded again");
        TestEngine.docker("rmi", tag);
        assertEquals("65532:65532", TestEngine.docker("inspect", "--format={{.Config.User}}", id));
    }

    @Test
    void theMinimalImageHasThreeProgramsAndItsInventoryNamesEveryFile() {
        String id = TestEngine.image(MINIMAL);
        JsonNode sbom =
                EngineJson.read(new RunnerImages(null).inventory(TestEngine.tag(MINIMAL)), "the SBOM", JsonNode.class);
        assertEquals(id, sbom.get("metadata").get("component").get("version").asText());
        Map<String, String> owners = new TreeMap<>();
        for (JsonNode component : sbom.get("components")) {
            for (JsonNode file : component.path("components")) {
                owners.put(file.get("name").asText(), component.get("purl").asText());
            }
        }
        assertEquals(
                Set.of("node", "perl", "strace"),
                owners.keySet().stream()
                        .filter(path -> path.contains("bin/"))
                        .map(path -> Path.of(path).getFileName().toString())
                        .collect(Collectors.toSet()));
        assertTrue(owners.get("/usr/bin/strace").matches("pkg:deb/\\w+/strace@\\d.*\\?arch=.*"), owners::toString);
    }

    @Test
    void theInventoryFailsOnAStrayFileAndOnAReplacedOne(@TempDir Path files) throws Exception {
        Path bin = Files.createDirectories(files.resolve("usr/bin"));
        Files.writeString(bin.resolve("stray"), "text");
        Files.writeString(bin.resolve("perl"), "text");
        String id = TestEngine.ownImage(files);
        try {
            String message = assertThrows(IsolationException.class, () -> new RunnerImages(null).inventory(id))
                    .getMessage();
            assertTrue(
                    message.contains("has 2 files") && message.contains(": /usr/bin/perl, /usr/bin/stray;"), message);
        } finally {
            TestEngine.remove(id);
        }
    }

    @Test
    void anImageIsNeverTaggedLatestOrById() {
        RunnerImages images = new RunnerImages("unix:///absent");
        for (String tag : List.of("runner", "runner:latest", "sha256:" + "a".repeat(64), "a".repeat(12))) {
            assertThrows(RequestRefusedException.class, () -> images.build(MINIMAL, tag), tag);
        }
    }
}
