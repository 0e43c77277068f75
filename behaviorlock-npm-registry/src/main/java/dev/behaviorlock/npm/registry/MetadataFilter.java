package dev.behaviorlock.npm.registry;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import dev.behaviorlock.npm.manifest.Manifest;
import dev.behaviorlock.npm.manifest.NpmJson;
import dev.behaviorlock.npm.tree.Versions;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Cuts a registry's answers down as they arrive, since readmes and the like can make one a hundred megabytes. */
final class MetadataFilter {
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxDocumentLength(512L << 20)
                    .build())
            .build();

    private static final Filter ALL = name -> MetadataFilter.ALL;
    private static final Map<String, Filter> FURTHER_FIELDS = Map.of(
            "dist",
            only(List.of("tarball", "integrity", "shasum")),
            "scripts",
            only(Manifest.INSTALL_EVENTS),
            "hasInstallScript",
            ALL,
            "_hasShrinkwrap",
            ALL);
    private static final Filter RELEASE =
            name -> Manifest.INSTALL_FIELDS.contains(name) ? ALL : FURTHER_FIELDS.get(name);
    private static final Filter VERSIONS = version -> Versions.isExact(version) ? RELEASE : null;
    private static final Filter LIST = Map.of("versions", VERSIONS, "dist-tags", ALL, "time", ALL)::get;

    private static final Filter ORIGIN = Map.of(
            "_npmUser",
            only(List.of("name", "trustedPublisher")),
            "dist",
            Map.of("attestations", only(List.of("provenance")))::get)::get;
    private static final Filter HISTORY = Map.<String, Filter>of("versions", version -> ORIGIN, "time", ALL)::get;

    /** Gives the filter for a member of an object, or null to leave it out. */
    private interface Filter {
        @Nullable
        Filter member(String name);
    }

    /** Returns the fields of a {@link Release}. */
    static Map<String, Object> release(InputStream body) throws IOException {
        return read(body, RELEASE);
    }

    /** Returns the document of a {@link Packument}, or nothing if the answer has none of its parts. */
    static Map<String, Object> list(InputStream body) throws IOException {
        Map<String, Object> answer = read(body, LIST);
        Map<String, Object> releases = new LinkedHashMap<>();
        NpmJson.object(answer, "versions")
                .forEach((version, fields) -> releases.put(Versions.clean(version), NpmJson.object(fields)));
        return answer.isEmpty()
                ? answer
                : Map.of(
                        "versions", releases,
                        "dist-tags", NpmJson.stringFields(answer, "dist-tags"),
                        "time", NpmJson.stringFields(answer, "time"));
    }

    /** Returns the document of a {@link ReleaseHistory}. */
    static Map<String, Object> history(InputStream body) throws IOException {
        return read(body, HISTORY);
    }

    private static Map<String, Object> read(InputStream body, Filter filter) throws IOException {
        ByteArrayOutputStream kept = new ByteArrayOutputStream();
        try (JsonParser parser = FACTORY.createParser(new InputStreamReader(body, StandardCharsets.UTF_8));
                JsonGenerator generator = FACTORY.createGenerator(kept)) {
            if (parser.nextToken() != JsonToken.START_OBJECT) {
                throw new JsonParseException(parser, "it is not a JSON object");
            }
            copy(parser, filter, generator);
            // Only a connection whose answer was read to its end is used again.
            parser.nextToken();
        }
        return NpmJson.parse(kept.toByteArray(), "the answer");
    }

    private static void copy(JsonParser from, Filter filter, JsonGenerator to) throws IOException {
        if (from.currentToken() != JsonToken.START_OBJECT) {
            to.copyCurrentStructure(from);
            return;
        }
        to.writeStartObject();
        for (String name = from.nextFieldName(); name != null; name = from.nextFieldName()) {
            from.nextToken();
            Filter inner = filter.member(name);
            if (inner == null) {
                from.skipChildren();
            } else {
                to.writeFieldName(name);
                copy(from, inner, to);
            }
        }
        to.writeEndObject();
    }

    private static Filter only(Collection<String> names) {
        return name -> names.contains(name) ? ALL : null;
    }
}
