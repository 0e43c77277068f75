package dev.behaviorlock.npm.syntax;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.behaviorlock.npm.syntax.ParsedValue.Label;
import dev.behaviorlock.npm.syntax.ParsedValue.Shape;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/** JSON, with or without the trailing commas and comments that bun allows. */
public final class JsonSyntax {
    public static ParsedValue parse(String text, Document document, boolean asBun) {
        JsonFactory factory = JsonFactory.builder()
                .configure(JsonReadFeature.ALLOW_TRAILING_COMMA, asBun)
                .configure(JsonReadFeature.ALLOW_JAVA_COMMENTS, asBun)
                .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
                .build();
        try (JsonParser parser = factory.createParser(text.toCharArray())) {
            if (parser.nextToken() == null) {
                throw document.error(1, "there is no JSON value");
            }
            ParsedValue root = value(parser, Label.ofRoot(document, 1, offset(parser)), 0);
            if (parser.nextToken() != null) {
                throw document.error(line(parser), "text follows the end of the document");
            }
            return root;
        } catch (JsonProcessingException e) {
            JsonLocation at = e.getLocation();
            String cause = e.getOriginalMessage().replaceFirst("(?s) \\((start marker|for \\w+ starting) at .*", "");
            throw document.error(at == null ? 1 : at.getLineNr(), "not valid JSON (" + cause + ")");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static ParsedValue value(JsonParser parser, Label label, int depth) throws IOException {
        label.document().requireDepth(depth, label.line());
        JsonToken token = parser.currentToken();
        int start = offset(parser);
        if (!token.isStructStart()) {
            String text = parser.getText();
            int end = token == JsonToken.VALUE_STRING
                    ? (int) parser.currentLocation().getCharOffset()
                    : start + text.length();
            return ParsedValue.scalar(label, Shape.SCALAR, token == JsonToken.VALUE_NULL ? null : text, start, end);
        }
        List<ParsedValue> children = new ArrayList<>();
        while (!parser.nextToken().isStructEnd()) {
            Label child = label.ofItem(line(parser), offset(parser));
            if (token == JsonToken.START_OBJECT) {
                String key = parser.currentName();
                child = new Label(label.document(), key, child.line(), child.start(), child.start() + key.length() + 2);
                parser.nextToken();
            }
            children.add(value(parser, child, depth + 1));
        }
        Shape shape = token == JsonToken.START_OBJECT ? Shape.BRACED_MAPPING : Shape.BRACKETED_LIST;
        return ParsedValue.collection(label, shape, children, start, offset(parser) + 1);
    }

    private static int offset(JsonParser parser) {
        return (int) parser.currentTokenLocation().getCharOffset();
    }

    private static int line(JsonParser parser) {
        return parser.currentTokenLocation().getLineNr();
    }
}
