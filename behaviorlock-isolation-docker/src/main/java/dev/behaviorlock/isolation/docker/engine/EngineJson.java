package dev.behaviorlock.isolation.docker.engine;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.behaviorlock.isolation.support.SetupException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;

/**
 * Binds the JSON of the engine and its images to records. As in the engine itself, a field's name may have any case and
 * unknown fields are skipped. A string, list or map that is absent or null is read as empty.
 */
public final class EngineJson {
    private static final JsonSetter.Value EMPTY_FOR_NULL = JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY);
    private static final JsonMapper MAPPER = JsonMapper.builder()
            .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_PROPERTIES)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .withConfigOverride(String.class, type -> type.setSetterInfo(EMPTY_FOR_NULL))
            .withConfigOverride(List.class, type -> type.setSetterInfo(EMPTY_FOR_NULL))
            .withConfigOverride(Map.class, type -> type.setSetterInfo(EMPTY_FOR_NULL))
            .build();

    /** Reads a document; the source is its name in errors. A blank one has no fields. */
    public static <T> T read(byte[] content, String source, Class<T> type) {
        boolean blank = new String(content, StandardCharsets.UTF_8).isBlank();
        try {
            T read = blank ? MAPPER.readValue("{}", type) : MAPPER.readValue(content, type);
            if (read == null) {
                throw new IOException("it is null");
            }
            return read;
        } catch (IOException e) {
            String why = e instanceof JsonProcessingException wrong ? wrong.getOriginalMessage() : e.getMessage();
            throw new SetupException(
                    source + " is not the expected JSON: " + String.valueOf(why).replaceAll("\\p{C}", "?"),
                    "use another image or engine");
        }
    }

    /** Returns what reading a value's JSON would give. */
    public static <T> T convert(Object value, Class<T> type) {
        return MAPPER.convertValue(value, type);
    }
}
