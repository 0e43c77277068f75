package dev.behaviorlock.isolation.docker.engine;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** The JSON of the engine and its images. What is written is ASCII with sorted keys, since it decides an image's id. */
public final class EngineJson {
    private static final JsonMapper MAPPER = JsonMapper.builder()
            .enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
            .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
            .build();
    private static final String REMEDY = "use another image or engine";

    private EngineJson() {}

    /** Reads a document; the source is its name in errors. A blank one has no fields. */
    public static JsonNode read(byte[] content, String source) {
        try {
            return MAPPER.readTree(content);
        } catch (IOException e) {
            throw new EngineException(source + " is not JSON", REMEDY);
        }
    }

    /** Returns the string that must be at a JSON pointer. */
    public static String text(JsonNode document, String pointer) {
        JsonNode found = document.at(pointer);
        if (!found.isTextual()) {
            throw new EngineException("a description from the Docker engine lacks " + pointer, REMEDY);
        }
        return found.textValue();
    }

    /** Returns the members of an object of strings, and none of anything else. */
    public static Map<String, String> texts(JsonNode object) {
        Map<String, String> texts = new TreeMap<>();
        object.properties()
                .forEach(member -> texts.put(member.getKey(), member.getValue().asText()));
        return texts;
    }

    /** Returns the items of an array. Jackson's own method for this is newer than the lowest version that we run on. */
    public static Stream<JsonNode> items(JsonNode array) {
        return StreamSupport.stream(array.spliterator(), false);
    }

    public static JsonNode tree(Object value) {
        return MAPPER.valueToTree(value);
    }

    public static String write(Object value) {
        try {
            return MAPPER.writeValueAsString(value);
        } catch (JsonProcessingException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Returns a document for people to read, with a final line feed. */
    public static String writeIndented(Object value) {
        try {
            return MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(value) + "\n";
        } catch (JsonProcessingException e) {
            throw new IllegalStateException(e);
        }
    }
}
