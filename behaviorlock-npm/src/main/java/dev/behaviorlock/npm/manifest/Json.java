package dev.behaviorlock.npm.manifest;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * JSON as JavaScript reads it, where the last of two equal keys wins. A value is an unmodifiable {@code Map} or
 * {@code List}, a {@code String}, {@code Long}, {@code Double} or {@code Boolean}, or {@link Null#NULL}.
 */
public final class Json {
    /** JSON's null, apart from an absent value. */
    public enum Null {
        NULL
    }

    private static final int MAX_DEPTH = 500;
    private static final long MAX_CHARACTERS = 512L << 20;
    private static final int MAX_LONG_DIGITS = 18;
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(MAX_DEPTH)
                    .maxDocumentLength(MAX_CHARACTERS)
                    .build())
            .build();

    private Json() {}

    /** Reads a document that is one object, after a byte order mark if it has one. */
    public static Map<String, Object> parseObject(String text) throws IOException {
        try (JsonParser parser = FACTORY.createParser(text.startsWith("\uFEFF") ? text.substring(1) : text)) {
            if (parser.nextToken() != JsonToken.START_OBJECT) {
                throw new JsonParseException(parser, "it is not a JSON object");
            }
            Object value = read(parser);
            if (parser.nextToken() != null) {
                throw new JsonParseException(parser, "text follows the JSON object");
            }
            return object(value);
        }
    }

    /** Reads a UTF-8 document that is one object. */
    public static Map<String, Object> parseObject(byte[] bytes) throws IOException {
        return parseObject(new String(bytes, StandardCharsets.UTF_8));
    }

    /** Opens a UTF-8 document that is too large to hold whole. */
    public static JsonParser parser(InputStream input) throws IOException {
        return FACTORY.createParser(new InputStreamReader(input, StandardCharsets.UTF_8));
    }

    /** Reads the value that starts at the parser's current token. */
    public static Object read(JsonParser parser) throws IOException {
        JsonToken token = parser.currentToken();
        if (token == JsonToken.START_OBJECT) {
            Map<String, Object> fields = new LinkedHashMap<>();
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                parser.nextToken();
                fields.put(name, read(parser));
            }
            return Collections.unmodifiableMap(fields);
        }
        if (token == JsonToken.START_ARRAY) {
            List<Object> items = new ArrayList<>();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                items.add(read(parser));
            }
            return Collections.unmodifiableList(items);
        }
        if (token == JsonToken.VALUE_STRING) {
            return parser.getText();
        }
        if (token == JsonToken.VALUE_NUMBER_INT && parser.getTextLength() <= MAX_LONG_DIGITS) {
            return parser.getLongValue();
        }
        if (token.isNumeric()) {
            return Double.valueOf(parser.getText());
        }
        return token.isBoolean() ? Boolean.valueOf(token == JsonToken.VALUE_TRUE) : Null.NULL;
    }

    /** Says in one line what is wrong with a document, and where. */
    public static String describe(IOException failure) {
        if (failure instanceof JsonProcessingException json && json.getLocation() != null) {
            String message = json.getOriginalMessage();
            int detail = message.indexOf(" (start marker");
            return "line " + json.getLocation().getLineNr() + ": "
                    + (detail < 0 ? message : message.substring(0, detail));
        }
        return String.valueOf(failure.getMessage());
    }

    /** Writes a value as compact UTF-8. */
    public static byte[] write(Object value) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (JsonGenerator generator = FACTORY.createGenerator(bytes)) {
            write(generator, value);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    private static void write(JsonGenerator generator, Object value) throws IOException {
        if (value instanceof Map<?, ?> fields) {
            generator.writeStartObject();
            for (Map.Entry<?, ?> field : fields.entrySet()) {
                generator.writeFieldName(field.getKey().toString());
                write(generator, field.getValue());
            }
            generator.writeEndObject();
        } else if (value instanceof Collection<?> items) {
            generator.writeStartArray();
            for (Object item : items) {
                write(generator, item);
            }
            generator.writeEndArray();
        } else if (value == Null.NULL) {
            generator.writeNull();
        } else {
            generator.writeObject(value);
        }
    }

    /** Returns an object's fields, and none for any other value. */
    @SuppressWarnings("unchecked") // Every map that is read here has string keys.
    public static Map<String, Object> object(@Nullable Object value) {
        return value instanceof Map<?, ?> ? (Map<String, Object>) value : Map.of();
    }

    /** Returns a string, and the empty string for any other value. */
    public static String string(@Nullable Object value) {
        return value instanceof String text ? text : "";
    }

    /** Returns the strings of an array, or a lone string as a list of one. */
    public static List<String> strings(@Nullable Object value) {
        if (value instanceof String text) {
            return List.of(text);
        }
        List<String> strings = new ArrayList<>();
        if (value instanceof List<?> items) {
            for (Object item : items) {
                if (item instanceof String text) {
                    strings.add(text);
                }
            }
        }
        return strings;
    }

    /** Returns the fields of an object whose values are strings. */
    public static Map<String, String> stringFields(@Nullable Object value) {
        Map<String, String> strings = new LinkedHashMap<>();
        for (Map.Entry<String, Object> field : object(value).entrySet()) {
            if (field.getValue() instanceof String text) {
                strings.put(field.getKey(), text);
            }
        }
        return strings;
    }

    /** Whether a value is the literal {@code true}. */
    public static boolean isTrue(@Nullable Object value) {
        return value instanceof Boolean flag && flag;
    }
}
