package dev.behaviorlock.common.json;

import dev.behaviorlock.common.files.RegularFiles;
import dev.behaviorlock.common.json.TreeWriter.Layout;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes JSON.
 *
 * <p>Reading takes UTF-8 with or without a byte order mark, and UTF-16 with one. It refuses duplicate keys, trailing
 * data and nesting deeper than 64 levels. Writing takes maps with string keys, iterables, strings, booleans,
 * {@code Integer}, {@code Long}, {@code Double}, {@code BigDecimal}, null, {@link JsonValue} and all that
 * {@link JsonValue#to(Class)} reads, such as records. It gives ASCII.
 */
public final class Json {
    /** Reads a document. The source is its name in errors. */
    public static JsonValue read(byte[] content, String source) {
        return TreeReader.read(content, source, TreeReader.Duplicates.REFUSED);
    }

    /** Reads a regular file, or a link to one, of at most so many bytes. */
    public static JsonValue read(Path file, long maxBytes) {
        return read(RegularFiles.read(file, maxBytes), file.toString());
    }

    /** Reads a document as JavaScript does, where the last of duplicate keys wins. It is for files that npm reads. */
    public static JsonValue readLastKeyWins(byte[] content, String source) {
        return TreeReader.read(content, source, TreeReader.Duplicates.LAST_WINS);
    }

    /** Reads a document as bun reads a package.json, where the first of duplicate keys wins. */
    public static JsonValue readFirstKeyWins(byte[] content, String source) {
        return TreeReader.read(content, source, TreeReader.Duplicates.FIRST_WINS);
    }

    /**
     * Returns a modifiable object of alternating keys and values, in that order. An {@link Optional} stands for its
     * value, and a member whose value is null or empty is left out.
     */
    public static Map<String, Object> object(@Nullable Object... keysAndValues) {
        if (keysAndValues.length % 2 != 0) {
            throw new IllegalArgumentException("a key lacks its value");
        }
        Map<String, Object> members = new LinkedHashMap<>();
        for (int i = 0; i < keysAndValues.length; i += 2) {
            Object given = keysAndValues[i + 1];
            Object value = given instanceof Optional<?> optional ? optional.orElse(null) : given;
            if (value != null) {
                members.put((String) keysAndValues[i], value);
            }
        }
        return members;
    }

    /** Returns a modifiable object of the fields that a record is written as. */
    public static Map<String, Object> members(Record record) {
        return RecordBinding.members(record);
    }

    /** Returns a document indented by two spaces, with a final line feed. */
    public static byte[] write(@Nullable Object value) {
        return bytes(value, Layout.INDENTED);
    }

    /** Streams what {@link #write(Object)} returns, and leaves the stream open. */
    public static void write(@Nullable Object value, OutputStream out) throws IOException {
        new TreeWriter(out, Layout.INDENTED).document(value);
    }

    /** Returns a document on one line, with its line feed. */
    public static byte[] writeLine(@Nullable Object value) {
        return bytes(value, Layout.COMPACT);
    }

    /** Returns the form that is digested: keys sorted, and no white space. */
    public static byte[] canonical(@Nullable Object value) {
        return bytes(value, Layout.CANONICAL);
    }

    private static byte[] bytes(@Nullable Object value, Layout layout) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Uncheck.run(() -> new TreeWriter(out, layout).document(value));
        return out.toByteArray();
    }
}
