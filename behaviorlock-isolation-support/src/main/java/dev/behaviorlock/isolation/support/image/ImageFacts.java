package dev.behaviorlock.isolation.support.image;

import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.behaviorlock.api.isolation.Tool;
import dev.behaviorlock.api.isolation.Toolchain;
import dev.behaviorlock.isolation.support.SetupException;
import dev.behaviorlock.isolation.support.Tracer;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;

/** What an image holds, as {@code describe.js} says it. It always has the tool {@code node}. */
public record ImageFacts(String libc, Map<String, Tool> tools, String tracer) {
    /** Reads the JSON form. The source is its name in errors. */
    public static ImageFacts parse(String json, String source) {
        try {
            ImageFacts facts = JsonMapper.builder()
                    .enable(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES)
                    .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                    .build()
                    .readValue(json, ImageFacts.class);
            if (facts == null || !facts.tools.containsKey("node") || facts.tools.containsValue(null)) {
                throw new IOException("it does not describe node and each other tool");
            }
            return facts;
        } catch (IOException e) {
            throw new SetupException(source + " cannot be read", "build the image again, or use another");
        }
    }

    /** Returns the JSON form, in ASCII and with sorted keys, since it decides an image's id. */
    public String toJson() throws IOException {
        return new JsonMapper()
                .writer(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
                .with(JsonWriteFeature.ESCAPE_NON_ASCII)
                .writeValueAsString(this);
    }

    public Tool node() {
        return Objects.requireNonNull(tools.get("node"));
    }

    /** Returns the part of a toolchain that these facts decide. */
    public Toolchain.Builder toolchain() {
        return Toolchain.builder()
                .libc(libc)
                .tracer(tracer)
                .traceDialect(Tracer.DIALECT)
                .tools(tools);
    }
}
