package dev.behaviorlock.npm.project;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.common.json.JsonException;
import dev.behaviorlock.npm.manifest.Values;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads the TOML of bunfig.toml into maps, lists and text. Jackson's reader would tie a host program to one version of
 * Jackson for this one file.
 */
final class TomlSyntax {
    private static final int MAX_DEPTH = 32;
    private static final Pattern BLANK = Pattern.compile("(?:\\s++|#[^\\n]*+)*+");
    private static final Pattern KEY = Pattern.compile("[\\w@-]++");
    private static final Pattern WORD = Pattern.compile("[\\w:.+-]++");
    private static final Pattern LITERAL = Pattern.compile("(?s)'''(.*?)'''|\"\"\"(.*?)\"\"\"|'([^'\\n]*+)'");
    private static final Pattern ESCAPED = Pattern.compile("\"(?:[^\"\\\\\\n]++|\\\\.)*+\"");

    private final String text;
    private final String name;
    private int at;

    private TomlSyntax(String text, String name) {
        this.text = text;
        this.name = name;
    }

    static Map<String, Object> parse(String text, String name) {
        TomlSyntax syntax = new TomlSyntax(text, name);
        Map<String, Object> document = new LinkedHashMap<>();
        Map<String, Object> table = document;
        while (syntax.next(BLANK) != null && syntax.at < text.length()) {
            if (syntax.takes('[')) {
                boolean inList = syntax.takes('[');
                table = document;
                do {
                    table = child(table, syntax.text(KEY));
                } while (syntax.takes('.'));
                if (!syntax.takes(']') || (inList && !syntax.takes(']'))) {
                    throw syntax.invalid();
                }
            } else {
                syntax.assignment(table, 0);
            }
        }
        return document;
    }

    private static Map<String, Object> child(Map<String, Object> table, String key) {
        Map<String, Object> child = new LinkedHashMap<>(Values.object(table.get(key)));
        table.put(key, child);
        return child;
    }

    private void assignment(Map<String, Object> table, int depth) {
        String key = text(KEY);
        if (depth < MAX_DEPTH && takes('.')) {
            assignment(child(table, key), depth + 1);
        } else if (takes('=')) {
            table.put(key, value(depth + 1));
        } else {
            throw invalid();
        }
    }

    private Object value(int depth) {
        if (depth < MAX_DEPTH && takes('{')) {
            Map<String, Object> table = new LinkedHashMap<>();
            while (!takes('}')) {
                assignment(table, depth);
                takes(',');
            }
            return table;
        }
        if (depth < MAX_DEPTH && takes('[')) {
            List<Object> items = new ArrayList<>();
            while (!takes(']')) {
                items.add(value(depth + 1));
                takes(',');
            }
            return items;
        }
        return text(WORD);
    }

    private String text(Pattern unquoted) {
        next(BLANK);
        Matcher found = next(LITERAL);
        if (found != null) {
            return found.group(found.group(1) != null ? 1 : found.group(2) != null ? 2 : 3)
                    .strip();
        }
        found = next(ESCAPED);
        try {
            if (found != null) {
                return Json.read(found.group().getBytes(StandardCharsets.UTF_8), name)
                        .asString();
            }
        } catch (JsonException e) {
            throw invalid();
        }
        found = next(unquoted);
        if (found == null) {
            throw invalid();
        }
        return found.group();
    }

    private boolean takes(char sign) {
        next(BLANK);
        boolean there = at < text.length() && text.charAt(at) == sign;
        at += there ? 1 : 0;
        return there;
    }

    private @Nullable Matcher next(Pattern pattern) {
        Matcher matcher = pattern.matcher(text).region(at, text.length());
        if (!matcher.lookingAt()) {
            return null;
        }
        at = matcher.end();
        return matcher;
    }

    private BehaviorLockException invalid() {
        return SettingsSyntax.invalid(name, "TOML", text.substring(0, at).split("\n", -1).length);
    }
}
