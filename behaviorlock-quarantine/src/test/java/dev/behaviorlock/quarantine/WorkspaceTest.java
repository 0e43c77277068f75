package dev.behaviorlock.quarantine;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class WorkspaceTest {
    @Test
    void aNewOneRemovesThatOfAKilledRunAndNoOther() throws IOException {
        try (Workspace living = Workspace.create()) {
            Path killed = Files.createTempDirectory("behaviorlock-quarantine-");
            Files.createFile(killed.resolve("no-process.held"));
            Workspace.create().close();
            assertFalse(Files.exists(killed));
            assertTrue(Files.exists(living.directory()));
        }
    }
}
