package dev.behaviorlock.npm.lockfile;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.parser.ParserImpl;
import org.snakeyaml.engine.v2.scanner.StreamReader;

/** YAML without aliases and merge keys, which no package manager writes and which could hide an entry's content. */
final class YamlSyntax {
    /** Yarn 2 and 3 write keys of any length, where YAML allows 1024 characters. */
    private static final Pattern LONG_KEY = Pattern.compile("(?m)^\"([^\"\\\\\\r\\n]{1000,})\"(?=:\\r?$)");

    private final Map<String, String> longKeys;
    private final Iterator<Event> events;
    private final String file;

    private YamlSyntax(Iterator<Event> events, String file, Map<String, String> longKeys) {
        this.longKeys = longKeys;
        this.events = events;
        this.file = file;
    }

    /** Returns every document that is not empty. */
    static List<ParsedValue> parse(String text, String file) {
        LoadSettings settings = LoadSettings.builder()
                .setCodePointLimit(Lockfile.MAX_BYTES)
                .setBufferSize(16384)
                .build();
        Map<String, String> longKeys = new HashMap<>();
        String shortened = LONG_KEY.matcher(text).replaceAll(key -> {
            String standIn = UUID.randomUUID().toString();
            longKeys.put(standIn, key.group(1));
            return '"' + standIn + '"';
        });
        try {
            return new YamlSyntax(new ParserImpl(settings, new StreamReader(settings, shortened)), file, longKeys)
                    .documents();
        } catch (MarkedYamlEngineException e) {
            throw new LockfileException(file, line(e.getProblemMark()), "not valid YAML (" + e.getProblem() + ")");
        } catch (YamlEngineException e) {
            throw new LockfileException(file, "is not valid YAML: " + e.getMessage());
        }
    }

    private List<ParsedValue> documents() {
        List<ParsedValue> documents = new ArrayList<>();
        while (events.hasNext()) {
            Event event = events.next();
            if (event.getEventId() == Event.ID.DocumentStart) {
                Event first = events.next();
                if (!(first instanceof ScalarEvent scalar && scalar.getValue().isEmpty())) {
                    documents.add(value(first, "the document", line(first.getStartMark()), 0));
                }
            }
        }
        return documents;
    }

    private ParsedValue value(Event event, String key, int line, int depth) {
        if (depth > ParsedValue.MAX_DEPTH) {
            throw new LockfileException(file, line, "nested deeper than " + ParsedValue.MAX_DEPTH + " levels");
        }
        if (event instanceof ScalarEvent scalar) {
            return ParsedValue.scalar(file, key, line, scalar.getValue());
        }
        if (event.getEventId() == Event.ID.SequenceStart) {
            ParsedValue list = ParsedValue.list(file, key, line);
            for (Event item = events.next(); item.getEventId() != Event.ID.SequenceEnd; item = events.next()) {
                list.add(value(item, key, line(item.getStartMark()), depth + 1));
            }
            return list;
        }
        if (event.getEventId() != Event.ID.MappingStart) {
            throw new LockfileException(file, line, "a YAML alias is not read");
        }
        ParsedValue mapping = ParsedValue.mapping(file, key, line);
        for (Event name = events.next(); name.getEventId() != Event.ID.MappingEnd; name = events.next()) {
            int at = line(name.getStartMark());
            if (!(name instanceof ScalarEvent scalar) || scalar.getValue().equals("<<")) {
                throw new LockfileException(file, at, "a YAML merge key or composite key is not read");
            }
            String written = longKeys.getOrDefault(scalar.getValue(), scalar.getValue());
            mapping.add(value(events.next(), written, at, depth + 1));
        }
        return mapping;
    }

    private static int line(Optional<Mark> mark) {
        return mark.map(at -> at.getLine() + 1).orElse(1);
    }
}
