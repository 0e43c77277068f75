package dev.behaviorlock.api.profile;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** The bytes of one piece of evidence. It may be read several times, from any thread. */
@FunctionalInterface
public interface Artifact {
    /** Opens the bytes as they are stored. The caller closes the stream. */
    InputStream open() throws IOException;

    /** Returns how an error should name it, such as the path that the user gave. It never changes a profile. */
    default Optional<String> label() {
        return Optional.empty();
    }

    /** Returns the artifact stored in a file. */
    static Artifact of(Path file) {
        return () -> Files.newInputStream(file);
    }

    /** Returns an artifact with a copy of these bytes. */
    static Artifact of(byte[] content) {
        byte[] copy = content.clone();
        return () -> new ByteArrayInputStream(copy);
    }
}
