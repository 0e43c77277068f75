package dev.behaviorlock.npm.edit;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.behaviorlock.npm.edit.TextPart.Shape;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.parser.ParserImpl;
import org.snakeyaml.engine.v2.scanner.StreamReader;

/** Finds where the parts of a document are. Both methods throw {@link IllegalArgumentException} for bad syntax. */
final class TextParts {
    private static final int MAX_DEPTH = 200;

    private TextParts() {}

    static TextPart ofJson(String text) {
        try (JsonParser parser = new JsonFactory().createParser(text.toCharArray())) {
            if (parser.nextToken() == null) {
                throw new IllegalArgumentException("it is empty");
            }
            TextPart root = jsonValue(parser);
            if (parser.nextToken() != null) {
                throw new IllegalArgumentException("text follows the end of the document");
            }
            return root;
        } catch (JsonProcessingException e) {
            String line =
                    e.getLocation() == null ? "" : "line " + e.getLocation().getLineNr() + " ";
            throw new IllegalArgumentException(line + "is not valid JSON (" + e.getOriginalMessage() + ")", e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static TextPart jsonValue(JsonParser parser) throws IOException {
        JsonToken token = parser.currentToken();
        int start = offset(parser);
        if (!token.isStructStart()) {
            String text = parser.getText();
            int end = token == JsonToken.VALUE_STRING
                    ? (int) parser.currentLocation().getCharOffset()
                    : start + text.length();
            return TextPart.value(start, end, Shape.SCALAR, token == JsonToken.VALUE_NULL ? "" : text, List.of());
        }
        List<TextPart> children = new ArrayList<>();
        while (!parser.nextToken().isStructEnd()) {
            if (token == JsonToken.START_ARRAY) {
                children.add(jsonValue(parser));
            } else {
                String name = parser.currentName();
                int from = offset(parser);
                parser.nextToken();
                children.add(jsonValue(parser).named(name, from, from + name.length() + 2));
            }
        }
        Shape shape = token == JsonToken.START_ARRAY ? Shape.BRACKETED_LIST : Shape.BRACED_MAPPING;
        return TextPart.value(start, offset(parser) + 1, shape, "", children);
    }

    private static int offset(JsonParser parser) {
        return (int) parser.currentTokenLocation().getCharOffset();
    }

    /** A document with nothing but comments is an empty mapping at its end. */
    static TextPart ofYaml(String text) {
        LoadSettings settings = LoadSettings.builder().build();
        TextPart root = null;
        try {
            Iterator<Event> events = new ParserImpl(settings, new StreamReader(settings, text));
            while (events.hasNext()) {
                if (events.next().getEventId() == Event.ID.DocumentStart) {
                    if (root != null) {
                        throw new IllegalArgumentException("it holds several YAML documents");
                    }
                    root = yamlValue(text, events.next(), events, 0);
                }
            }
        } catch (MarkedYamlEngineException e) {
            String line = e.getProblemMark()
                    .map(at -> "line " + (at.getLine() + 1) + " ")
                    .orElse("");
            throw new IllegalArgumentException(line + "is not valid YAML (" + e.getProblem() + ")", e);
        } catch (YamlEngineException e) {
            throw new IllegalArgumentException("it is not valid YAML (" + e.getMessage() + ")", e);
        }
        return root == null || root.isNull()
                ? TextPart.value(text.length(), text.length(), Shape.INDENTED_MAPPING, "", List.of())
                : root;
    }

    private static TextPart yamlValue(String text, Event event, Iterator<Event> events, int depth) {
        int start = offset(text, event.getStartMark());
        int end = offset(text, event.getEndMark());
        if (event instanceof ScalarEvent scalar) {
            boolean isNull = scalar.isPlain() && scalar.getValue().matches("~|null");
            return TextPart.value(start, end, Shape.SCALAR, isNull ? "" : scalar.getValue(), List.of());
        }
        if (!(event instanceof CollectionStartEvent collection)) {
            return TextPart.value(start, end, Shape.ALIAS, "", List.of());
        }
        if (depth > MAX_DEPTH) {
            throw new IllegalArgumentException("it is nested deeper than " + MAX_DEPTH + " levels");
        }
        boolean mapping = event.getEventId() == Event.ID.MappingStart;
        Event.ID last = mapping ? Event.ID.MappingEnd : Event.ID.SequenceEnd;
        List<TextPart> children = new ArrayList<>();
        Event next = events.next();
        for (; next.getEventId() != last; next = events.next()) {
            TextPart child = yamlValue(text, next, events, depth + 1);
            children.add(
                    mapping
                            ? yamlValue(text, events.next(), events, depth + 1)
                                    .named(child.scalar(), child.start(), child.end())
                            : child);
        }
        return collection.isFlow()
                ? TextPart.value(
                        start,
                        offset(text, next.getEndMark()),
                        mapping ? Shape.BRACED_MAPPING : Shape.BRACKETED_LIST,
                        "",
                        children)
                : TextPart.value(
                        start,
                        children.get(children.size() - 1).end(),
                        mapping ? Shape.INDENTED_MAPPING : Shape.INDENTED_LIST,
                        "",
                        children);
    }

    /** The YAML parser counts code points. */
    private static int offset(String text, Optional<Mark> mark) {
        return text.offsetByCodePoints(0, mark.orElseThrow().getIndex());
    }
}
