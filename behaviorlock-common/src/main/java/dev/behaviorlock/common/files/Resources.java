package dev.behaviorlock.common.files;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads files that ship in a jar. */
public final class Resources {
    private Resources() {}

    /** Reads and closes the result of {@code getResourceAsStream}, which only the owning module can call. */
    public static String text(@Nullable InputStream resource) {
        try (InputStream in = Objects.requireNonNull(resource, "a resource is missing from the jar")) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
