package dev.behaviorlock.isolation.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.behaviorlock.api.isolation.Tool;
import dev.behaviorlock.api.isolation.Toolchain;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.common.json.JsonException;
import dev.behaviorlock.common.json.JsonValue;
import java.util.Map;
import java.util.Objects;

/** What a host or an image holds. An image describes itself with {@code describe.js}, and always has the tool {@code node}. */
public record SystemFacts(String libc, Map<String, Tool> tools, String tracer) {
    /** Reads the JSON form. The source is its name in errors. */
    public static SystemFacts read(String json, String source) {
        try {
            JsonValue facts = Json.read(json.getBytes(UTF_8), source);
            // This throws unless Node is among the tools.
            facts.get("tools").get("node");
            return facts.toIgnoringUnknown(SystemFacts.class);
        } catch (JsonException e) {
            throw new SetupException(source + " cannot be read", "build the image again, or use another");
        }
    }

    /** Returns the JSON form, in ASCII and with sorted keys, since it decides an image's id. */
    public String toJson() {
        return new String(Json.canonical(this), UTF_8);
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
