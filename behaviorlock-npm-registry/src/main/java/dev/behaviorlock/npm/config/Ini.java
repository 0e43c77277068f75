package dev.behaviorlock.npm.config;

import dev.behaviorlock.common.files.TextFiles;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.common.json.JsonException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;

/** The syntax of an .npmrc file. */
public final class Ini {
    private Ini() {}

    /** Returns the top-level settings with variables filled in. The values of a list are joined by line feeds. */
    public static Map<String, String> parse(byte[] bytes, Map<String, String> environment) {
        Map<String, String> settings = new HashMap<>();
        for (String raw : TextFiles.decode(bytes).replace('\r', '\n').split("\n", -1)) {
            String line = TextFiles.trim(raw);
            if (line.startsWith("[") && line.endsWith("]")) {
                // Everything from here on belongs to a section, which npm does not read.
                break;
            }
            if (line.isEmpty() || line.startsWith("=") || line.startsWith(";") || line.startsWith("#")) {
                continue;
            }
            int equals = line.indexOf('=');
            String key = expand(unquote(equals < 0 ? line : line.substring(0, equals)), environment);
            String value =
                    equals < 0 ? "true" : expand(TextFiles.trim(unquote(line.substring(equals + 1))), environment);
            if (key.endsWith("[]")) {
                String name = key.substring(0, key.length() - 2);
                String earlier = settings.get(name);
                settings.put(name, earlier == null ? value : earlier + "\n" + value);
            } else {
                settings.put(key, value);
            }
        }
        return settings;
    }

    /** Replaces {@code ${NAME}} and {@code ${NAME?}}. As in npm, the first form stays when the variable is not set. */
    static String expand(String text, Map<String, String> environment) {
        StringBuilder result = new StringBuilder();
        int done = 0;
        for (int start = text.indexOf("${"); start >= 0; start = text.indexOf("${", done)) {
            int end = text.indexOf('}', start);
            if (end < 0) {
                break;
            }
            int escapes = 0;
            while (start - escapes > done && text.charAt(start - escapes - 1) == '\\') {
                escapes++;
            }
            result.append(text, done, start - (escapes + 1) / 2);
            String literal = text.substring(start, end + 1);
            boolean optional = text.charAt(end - 1) == '?';
            String name = text.substring(start + 2, optional ? end - 1 : end);
            result.append(escapes % 2 == 1 ? literal : environment.getOrDefault(name, optional ? "" : literal));
            done = end + 1;
        }
        return result.append(text, done, text.length()).toString();
    }

    private static String unquote(String written) {
        String text = TextFiles.trim(written);
        if (text.length() >= 2 && text.startsWith("'") && text.endsWith("'")) {
            return text.substring(1, text.length() - 1);
        }
        if (text.length() >= 2 && text.startsWith("\"") && text.endsWith("\"")) {
            if (text.indexOf('\\') < 0) {
                return text.substring(1, text.length() - 1);
            }
            try {
                return Json.read(text.getBytes(StandardCharsets.UTF_8), ".npmrc")
                        .asString();
            } catch (JsonException e) {
                return text;
            }
        }
        StringBuilder value = new StringBuilder();
        int i = 0;
        while (i < text.length() && text.charAt(i) != ';' && text.charAt(i) != '#') {
            if (text.charAt(i) == '\\' && i + 1 < text.length() && "\\;#".indexOf(text.charAt(i + 1)) >= 0) {
                i++;
            }
            value.append(text.charAt(i++));
        }
        return TextFiles.trim(value.toString());
    }
}
