package dev.behaviorlock.quarantine;

import dev.behaviorlock.common.files.Directories;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A private temporary directory, which no sandbox sees. */
record Workspace(Path directory) implements AutoCloseable {
    static Workspace create() throws IOException {
        return new Workspace(Files.createTempDirectory("behaviorlock-quarantine-"));
    }

    @Override
    public void close() {
        Directories.tryDelete(directory);
    }
}
