package dev.behaviorlock.isolation.docker;

import static dev.behaviorlock.isolation.docker.RunnerImages.Contents.MINIMAL;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.isolation.IsolationException;
import dev.behaviorlock.api.isolation.RequestRefusedException;
import dev.behaviorlock.evidence.json.Json;
import dev.behaviorlock.evidence.json.JsonValue;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunnerImagesTest {
    @Test
    void theSameFilesGiveTheSameImage() throws Exception {
        String id = TestEngine.image(MINIMAL);
        String tag = "behaviorlock-test:" + UUID.randomUUID();
        assertEquals(id, RunnerImages.ofDefaultEngine().build(MINIMAL, tag));
        TestEngine.docker("rmi", tag);
        assertEquals("65532:65532", TestEngine.docker("inspect", "--format={{.Config.User}}", id));
    }

    @Test
    void theMinimalImageHasThreeProgramsAndItsInventoryNamesEveryFile() {
        String id = TestEngine.image(MINIMAL);
        JsonValue sbom = Json.read(RunnerImages.ofDefaultEngine().inventory(TestEngine.tag(MINIMAL)), "the SBOM");
        assertEquals(id, sbom.get("metadata").get("component").get("version").asString());
        Map<String, String> owners = new TreeMap<>();
        for (JsonValue component : sbom.get("components").items()) {
            for (JsonValue file :
                    component.find("components").map(JsonValue::items).orElse(List.of())) {
                owners.put(file.get("name").asString(), component.get("purl").asString());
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
            String message = assertThrows(
                            IsolationException.class,
                            () -> RunnerImages.ofDefaultEngine().inventory(id))
                    .getMessage();
            assertTrue(
                    message.contains("has 2 files") && message.contains(": /usr/bin/perl, /usr/bin/stray;"), message);
        } finally {
            TestEngine.remove(id);
        }
    }

    @Test
    void anImageIsNeverTaggedLatestOrById() {
        RunnerImages images = RunnerImages.of("unix:///absent");
        for (String tag : List.of("runner", "runner:latest", "sha256:" + "a".repeat(64), "a".repeat(12))) {
            assertThrows(RequestRefusedException.class, () -> images.build(MINIMAL, tag), tag);
        }
    }
}
