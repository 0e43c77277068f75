package dev.behaviorlock.npm.syntax;

import dev.behaviorlock.npm.syntax.ParsedValue.Label;
import dev.behaviorlock.npm.syntax.ParsedValue.Shape;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.parser.ParserImpl;
import org.snakeyaml.engine.v2.scanner.StreamReader;

/** YAML, with aliases left unresolved. */
public final class YamlSyntax {
    /** Yarn 2 and 3 write keys of any length, where YAML allows 1024 characters. */
    private static final Pattern LONG_KEY = Pattern.compile("(?m)^\"([^\"\\\\\\r\\n]{1000,})\"(?=:\\r?$)");

    private final Map<String, String> longKeys = new HashMap<>();
    private final String text;
    private final Document document;
    private final Iterator<Event> events;

    private YamlSyntax(String text, Document document) {
        this.document = document;
        this.text = document.byHand()
                ? text
                : LONG_KEY.matcher(text).replaceAll(key -> {
                    String standIn = UUID.randomUUID().toString();
                    longKeys.put(standIn, key.group(1));
                    return '"' + standIn + '"';
                });
        // The caller has bounded the text's length.
        LoadSettings settings = LoadSettings.builder()
                .setCodePointLimit(Integer.MAX_VALUE)
                .setBufferSize(16384)
                .build();
        this.events = new ParserImpl(settings, new StreamReader(settings, this.text));
    }

    /** Returns every YAML document of a file that is not empty. */
    public static List<ParsedValue> parse(String text, Document document) {
        try {
            return new YamlSyntax(text, document).documents();
        } catch (MarkedYamlEngineException e) {
            throw document.error(line(e.getProblemMark()), "not valid YAML (" + e.getProblem() + ")");
        } catch (YamlEngineException e) {
            throw new DocumentException(document.name() + " is not valid YAML: " + e.getMessage());
        }
    }

    /** Returns the mapping that stands for a text with nothing but comments. It lies at the text's end. */
    public static ParsedValue empty(String text, Document document) {
        int end = text.length();
        return ParsedValue.collection(Label.ofRoot(document, 1, end), Shape.INDENTED_MAPPING, List.of(), end, end);
    }

    private List<ParsedValue> documents() {
        List<ParsedValue> documents = new ArrayList<>();
        while (events.hasNext()) {
            if (events.next().getEventId() == Event.ID.DocumentStart) {
                Event first = events.next();
                documents.add(value(
                        first, Label.ofRoot(document, line(first.getStartMark()), offset(first.getStartMark())), 0));
            }
        }
        // An edit must see that a second document follows, even an empty one.
        documents.removeIf(root -> !document.byHand() && "".equals(root.scalar()));
        return documents;
    }

    private ParsedValue value(Event event, Label label, int depth) {
        document.requireDepth(depth, label.line());
        int start = offset(event.getStartMark());
        if (event instanceof ScalarEvent scalar) {
            boolean isNull =
                    document.byHand() && scalar.isPlain() && scalar.getValue().matches("~|null|");
            return ParsedValue.scalar(
                    label, Shape.SCALAR, isNull ? null : scalar.getValue(), start, offset(event.getEndMark()));
        }
        if (!(event instanceof CollectionStartEvent collection)) {
            if (!document.byHand()) {
                throw document.error(label.line(), "a YAML alias is not read");
            }
            return ParsedValue.scalar(label, Shape.ALIAS, null, start, offset(event.getEndMark()));
        }
        boolean mapping = event.getEventId() == Event.ID.MappingStart;
        List<ParsedValue> children = new ArrayList<>();
        Event next = events.next();
        for (; !(next instanceof CollectionEndEvent); next = events.next()) {
            ParsedValue child =
                    value(next, label.ofItem(line(next.getStartMark()), offset(next.getStartMark())), depth + 1);
            children.add(mapping ? member(child, depth + 1) : child);
        }
        Shape flow = mapping ? Shape.BRACED_MAPPING : Shape.BRACKETED_LIST;
        Shape indented = mapping ? Shape.INDENTED_MAPPING : Shape.INDENTED_LIST;
        int end = collection.isFlow()
                ? offset(next.getEndMark())
                : children.get(children.size() - 1).end();
        return ParsedValue.collection(label, collection.isFlow() ? flow : indented, children, start, end);
    }

    /** Reads the value that follows a key. */
    private ParsedValue member(ParsedValue key, int depth) {
        String name = key.toString();
        if (!document.byHand() && (!key.isText() || name.equals("<<"))) {
            throw document.error(key.line(), "a YAML merge key or composite key is not read");
        }
        return value(
                events.next(),
                new Label(document, longKeys.getOrDefault(name, name), key.line(), key.start(), key.end()),
                depth);
    }

    /** The parser counts code points. Finding their offsets is too slow for a lockfile, which is never edited. */
    private int offset(Optional<Mark> mark) {
        return document.byHand() ? text.offsetByCodePoints(0, mark.orElseThrow().getIndex()) : 0;
    }

    private static int line(Optional<Mark> mark) {
        return mark.map(at -> at.getLine() + 1).orElse(1);
    }
}
