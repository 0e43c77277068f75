package dev.behaviorlock.isolation.support.image;

import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.behaviorlock.api.isolation.Tool;
import dev.behaviorlock.api.isolation.Toolchain;
import dev.behaviorlock.isolation.support.SetupException;
import dev.behaviorlock.isolation.support.Tracer;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** What an image holds, as {@code describe.js} says it. It always has the tool {@code node}. */
public record ImageFacts(Map<String, Tool> tools, String libc, String tracer) {
    /** Reads the JSON form. The source is its name in errors. */
    public static ImageFacts parse(String json, String source) {
        try {
            JsonNode facts = new JsonMapper().readTree(json);
            text(facts, "/tools/node/path");
            Map<String, Tool> tools = new TreeMap<>();
            for (Map.Entry<String, JsonNode> tool : facts.path("tools").properties()) {
                tools.put(
                        tool.getKey(),
                        Tool.builder()
                                .path(text(tool.getValue(), "/path"))
                                .version(text(tool.getValue(), "/version"))
                                .build());
            }
            return new ImageFacts(tools, text(facts, "/libc"), text(facts, "/tracer"));
        } catch (IOException e) {
            throw new SetupException(source + " cannot be read", "build the image again, or use another");
        }
    }

    private static String text(JsonNode document, String pointer) throws IOException {
        if (!document.at(pointer).isTextual()) {
            throw new IOException("no text at " + pointer);
        }
        return document.at(pointer).textValue();
    }

    /** Returns the JSON form, in ASCII and with sorted keys, since it decides an image's id. */
    public String toJson() throws IOException {
        ObjectNode facts = JsonNodeFactory.instance.objectNode().put("libc", libc);
        ObjectNode listed = facts.putObject("tools");
        new TreeMap<>(tools)
                .forEach((name, tool) ->
                        listed.putObject(name).put("path", tool.path()).put("version", tool.version()));
        return new JsonMapper()
                .writer()
                .with(JsonWriteFeature.ESCAPE_NON_ASCII)
                .writeValueAsString(facts.put("tracer", tracer));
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
