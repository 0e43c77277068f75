package dev.behaviorlock.npm.lockfile;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.io.UncheckedIOException;

/** JSON, with or without the trailing commas and comments that bun allows. */
final class JsonSyntax {
    private JsonSyntax() {}

    static ParsedValue parse(String text, String file, boolean asBun) {
        JsonFactory factory = JsonFactory.builder()
                .configure(JsonReadFeature.ALLOW_TRAILING_COMMA, asBun)
                .configure(JsonReadFeature.ALLOW_JAVA_COMMENTS, asBun)
                .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
                .build();
        try (JsonParser parser = factory.createParser(text)) {
            if (parser.nextToken() != JsonToken.START_OBJECT) {
                throw Lockfile.unknown(file);
            }
            ParsedValue document = value(parser, file, "the document", 1, 0);
            if (parser.nextToken() != null) {
                throw new LockfileException(file, line(parser), "text follows the end of the document");
            }
            return document;
        } catch (JsonProcessingException e) {
            JsonLocation at = e.getLocation();
            String cause = e.getOriginalMessage().replaceFirst("(?s) \\((start marker|for \\w+ starting) at .*", "");
            throw new LockfileException(file, at == null ? 1 : at.getLineNr(), "not valid JSON (" + cause + ")");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static ParsedValue value(JsonParser parser, String file, String key, int line, int depth)
            throws IOException {
        if (depth > ParsedValue.MAX_DEPTH) {
            throw new LockfileException(file, line, "nested deeper than " + ParsedValue.MAX_DEPTH + " levels");
        }
        JsonToken token = parser.currentToken();
        if (token == JsonToken.START_OBJECT) {
            ParsedValue mapping = ParsedValue.mapping(file, key, line);
            while (parser.nextToken() == JsonToken.FIELD_NAME) {
                String name = parser.currentName();
                int at = line(parser);
                parser.nextToken();
                mapping.add(value(parser, file, name, at, depth + 1));
            }
            return mapping;
        }
        if (token == JsonToken.START_ARRAY) {
            ParsedValue list = ParsedValue.list(file, key, line);
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                list.add(value(parser, file, key, line(parser), depth + 1));
            }
            return list;
        }
        return ParsedValue.scalar(file, key, line, token == JsonToken.VALUE_NULL ? null : parser.getText());
    }

    private static int line(JsonParser parser) {
        return parser.currentTokenLocation().getLineNr();
    }
}
