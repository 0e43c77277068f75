package dev.behaviorlock.common.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import dev.behaviorlock.common.files.TextFiles;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Builds the tree of one document from Jackson's tokens. */
final class TreeReader {
    private static final int MAX_DEPTH = 64;
    private static final int MAX_SHARED_STRINGS = 4096;

    /** What becomes of a key that an object has twice. */
    enum Duplicates {
        REFUSED,
        FIRST_WINS,
        LAST_WINS
    }

    private final JsonParser parser;
    private final String source;
    private final Duplicates duplicates;
    /** A value takes about a hundred bytes of heap however few it takes in the file, so size alone is no bound. */
    private final long maxValues = Math.min(20_000_000, Runtime.getRuntime().maxMemory() / 256);
    /** Profiles repeat their keys, types and digests many thousand times. */
    private final Map<String, String> shared = new HashMap<>();

    private long values;

    private TreeReader(JsonParser parser, String source, Duplicates duplicates) {
        this.parser = parser;
        this.source = source;
        this.duplicates = duplicates;
    }

    static JsonValue read(byte[] content, String source, Duplicates duplicates) {
        JsonFactory factory = JsonFactory.builder()
                .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
                // The content is in memory already, and a cached code diff can hold a text of 40 MB.
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxStringLength(Integer.MAX_VALUE)
                        .build())
                .build();
        try (JsonParser parser = factory.createParser(unescapeSurrogates(content))) {
            return new TreeReader(parser, source, duplicates).document();
        } catch (CharacterCodingException e) {
            throw new JsonException(source, 0, "is not UTF-8 text; save it as UTF-8");
        } catch (StreamConstraintsException e) {
            throw new JsonException(source, 0, "holds a key or number that is too long to read");
        } catch (JsonProcessingException e) {
            int line = e.getLocation() == null ? 0 : e.getLocation().getLineNr();
            throw new JsonException(source, line, "is not valid JSON: " + explain(e));
        } catch (IOException e) {
            throw new JsonException(source, 0, "cannot be read as JSON: " + e.getMessage());
        }
    }

    /** Jackson's advice names its own settings, which mean nothing to the file's author. */
    private static String explain(JsonProcessingException e) {
        String message = String.valueOf(e.getOriginalMessage());
        if (e instanceof JsonEOFException || message.startsWith("Unexpected end-of-input")) {
            return "it ends too early, so it was probably cut";
        }
        for (String advice : List.of(" (not recognized as one since", ": enable `", " (for ", " (consider ")) {
            int at = message.indexOf(advice);
            message = at < 0 ? message : message.substring(0, at);
        }
        return JsonValue.cut(message);
    }

    /**
     * JavaScript allows half a surrogate pair in a key, so a package can have one. Jackson refuses it as an escape and
     * takes it as a character.
     */
    private static Reader unescapeSurrogates(byte[] content) throws IOException {
        boolean found = false;
        for (int i = 0; !found && i + 2 < content.length; i++) {
            found = content[i] == '\\' && content[i + 1] == 'u' && (content[i + 2] | 0x20) == 'd';
        }
        // Jackson's own decoder accepts overlong forms that other readers refuse.
        Reader decoded = TextFiles.strictReader(content);
        if (!found) {
            return decoded;
        }
        StringWriter text = new StringWriter(content.length);
        decoded.transferTo(text);
        return new StringReader(Pattern.compile("\\\\(?:\\\\|u([dD][89a-fA-F]\\p{XDigit}{2}))")
                .matcher(text.toString())
                .replaceAll(escape ->
                        escape.group(1) == null ? "$0" : String.valueOf((char) Integer.parseInt(escape.group(1), 16))));
    }

    private JsonValue document() throws IOException {
        if (parser.nextToken() == null) {
            throw new JsonException(source, 0, "is empty, but should hold JSON");
        }
        JsonValue root = value(null, source, line(), 1);
        boolean more;
        try {
            more = parser.nextToken() != null;
        } catch (JsonProcessingException e) {
            more = true;
        }
        if (more) {
            throw new JsonException(source, parser.currentLocation().getLineNr(), "has data after the JSON document");
        }
        return root;
    }

    private JsonValue value(@Nullable JsonValue parent, @Nullable String key, int line, int depth) throws IOException {
        if (depth > MAX_DEPTH) {
            throw new JsonException(source, line, "is nested deeper than " + MAX_DEPTH + " levels");
        }
        if (++values > maxValues) {
            throw new JsonException(
                    source, line, "holds more than " + maxValues + " values, too many to keep in memory");
        }
        JsonToken token = parser.currentToken();
        if (token == JsonToken.START_OBJECT) {
            Map<String, JsonValue> members = new LinkedHashMap<>();
            JsonValue object = new JsonValue(parent, key, line, members);
            while (parser.nextToken() != JsonToken.END_OBJECT) {
                String name = share(parser.currentName());
                int keyLine = line();
                parser.nextToken();
                JsonValue member = value(object, name, keyLine, depth + 1);
                JsonValue earlier = duplicates == Duplicates.LAST_WINS
                        ? members.put(name, member)
                        : members.putIfAbsent(name, member);
                if (earlier != null && duplicates == Duplicates.REFUSED) {
                    throw member.error("is a duplicate key, first given on line " + earlier.line() + "; keep one");
                }
            }
            return object;
        }
        if (token == JsonToken.START_ARRAY) {
            List<JsonValue> items = new ArrayList<>();
            JsonValue array = new JsonValue(parent, key, line, items);
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                items.add(value(array, null, line(), depth + 1));
            }
            return array;
        }
        return new JsonValue(parent, key, line, scalar(token));
    }

    private @Nullable Object scalar(JsonToken token) throws IOException {
        if (token == JsonToken.VALUE_STRING) {
            return share(parser.getText());
        }
        if (token == JsonToken.VALUE_NUMBER_INT && parser.getNumberType() != JsonParser.NumberType.BIG_INTEGER) {
            return parser.getLongValue();
        }
        if (token.isNumeric()) {
            try {
                return parser.getDecimalValue();
            } catch (NumberFormatException e) {
                throw new JsonException(source, line(), "holds a number that is out of range");
            }
        }
        return token == JsonToken.VALUE_NULL ? null : Boolean.valueOf(token == JsonToken.VALUE_TRUE);
    }

    private String share(String text) {
        String known = shared.size() < MAX_SHARED_STRINGS ? shared.putIfAbsent(text, text) : shared.get(text);
        return known == null ? text : known;
    }

    private int line() {
        return parser.currentTokenLocation().getLineNr();
    }
}
