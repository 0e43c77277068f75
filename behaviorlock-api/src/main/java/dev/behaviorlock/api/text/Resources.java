package dev.behaviorlock.api.text;

import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads files that ship in a jar. */
public final class Resources {
    /** Reads and closes the result of {@code getResourceAsStream}, which only the owning module can call. */
    public static String text(@Nullable InputStream resource) {
        try (InputStream in = Objects.requireNonNull(resource, "a resource is missing from the jar")) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Reads a resource in the format of {@link Properties}, as UTF-8. */
    public static Properties properties(@Nullable InputStream resource) {
        Properties properties = new Properties();
        try {
            properties.load(new StringReader(text(resource)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return properties;
    }

    /** Reads a resource in the format of {@link Properties} as a map. */
    public static Map<String, String> table(@Nullable InputStream resource) {
        Properties table = properties(resource);
        return table.stringPropertyNames().stream().collect(Collectors.toMap(name -> name, table::getProperty));
    }

    /** Reads the words of a resource in which {@code #} begins a comment. */
    public static List<String> words(@Nullable InputStream resource) {
        return List.of(text(resource).replaceAll("#.*", "").strip().split("\\s+"));
    }
}
