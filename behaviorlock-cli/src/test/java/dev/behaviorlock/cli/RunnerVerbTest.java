package dev.behaviorlock.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.behaviorlock.isolation.tck.machine.Prerequisites;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunnerVerbTest {
    private static final String IMAGE = "behaviorlock-test:minimal";

    @TempDir
    Path home;

    @Test
    void buildsAnImageWhoseInventoryNamesItsId() {
        Invocation built = Invocation.run(home, "runner", "build", "--minimal", "--runner", IMAGE);
        Prerequisites.require(!built.err().contains("no Docker engine"), built.err());
        Invocation listed = Invocation.run(home, "runner", "inventory", "--runner", IMAGE);
        assertEquals(
                built.exits(0).out().strip(),
                listed.exits(0)
                        .json()
                        .get("metadata")
                        .get("component")
                        .get("version")
                        .asString());
    }

    @Test
    void refusesLatestAndWritesNothing() {
        Path output = home.resolve("sbom.json");
        Invocation.run(home, "runner", "build", "--runner", "runner:latest").refuses("latest");
        Invocation.run(home, "runner", "inventory", "--runner", "node", "--output", output)
                .refuses("latest");
        Invocation.run(home, "runner", "build", "--output", output).refuses("--output is for");
        assertFalse(Files.exists(output));
    }
}
