package dev.behaviorlock.npm.config;

import dev.behaviorlock.common.files.TextFiles;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.common.json.JsonException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The syntax of an .npmrc file. */
public final class Ini {
    /** Backslashes, a name and the closing brace. That may be missing, so that no search starts again within a name. */
    private static final Pattern VARIABLE = Pattern.compile("(?<!\\\\)(\\\\*+)\\$\\{([^}]*+)(}?)");

    private static final Pattern ESCAPE_OR_COMMENT = Pattern.compile("(?s)\\\\([\\\\;#])|[;#].*");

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
                settings.merge(key.substring(0, key.length() - 2), value, (earlier, item) -> earlier + "\n" + item);
            } else {
                settings.put(key, value);
            }
        }
        return settings;
    }

    /** Replaces {@code ${NAME}} and {@code ${NAME?}}. As in npm, the first form stays when the variable is not set. */
    static String expand(String text, Map<String, String> environment) {
        return VARIABLE.matcher(text).replaceAll(found -> {
            String backslashes = found.group(1);
            String literal = "${" + found.group(2) + "}";
            String unset = found.group(2).endsWith("?") ? "" : literal;
            String value = environment.getOrDefault(found.group(2).replaceFirst("\\?\\z", ""), unset);
            String filled = "\\".repeat(backslashes.length() / 2) + (backslashes.length() % 2 == 1 ? literal : value);
            return Matcher.quoteReplacement(found.group(3).isEmpty() ? found.group() : filled);
        });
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
        return TextFiles.trim(ESCAPE_OR_COMMENT.matcher(text).replaceAll("$1"));
    }
}
