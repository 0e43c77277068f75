package dev.behaviorlock.npm.project;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.common.files.TextFiles;
import dev.behaviorlock.npm.config.Ini;
import dev.behaviorlock.npm.manifest.NpmJson;
import dev.behaviorlock.npm.syntax.Document;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.schema.CoreSchema;
import org.tomlj.Toml;
import org.tomlj.TomlParseResult;
import org.tomlj.TomlTable;

/** Reads a settings file into maps, lists and scalars. A file that is not there is empty. */
final class SettingsSyntax {
    private static final Pattern YARNRC_LINE =
            Pattern.compile("\\s*\"?([^\\s\"#]+?)\"?:?\\s+\"?([^\\s\"]+)\"?\\s*(?:#.*)?");

    /** Tells the syntax from the name. */
    static Map<String, Object> parse(byte @Nullable [] content, String name) {
        if (content == null) {
            return Map.of();
        }
        String text = TextFiles.decode(content);
        new Document(name, true).requireMerged(text);
        if (name.endsWith(".json")) {
            return NpmJson.parse(text.getBytes(StandardCharsets.UTF_8), name);
        }
        if (name.endsWith(".npmrc")) {
            return new HashMap<>(Ini.parse(content, Map.of()));
        }
        if (name.endsWith(".yarnrc")) {
            Map<String, Object> settings = new HashMap<>();
            text.lines()
                    .map(YARNRC_LINE::matcher)
                    .filter(Matcher::matches)
                    .forEach(line -> settings.put(line.group(1), line.group(2)));
            return settings;
        }
        return name.endsWith(".toml") ? toml(text, name) : yaml(text, name);
    }

    private static Map<String, Object> toml(String text, String name) {
        TomlParseResult result = Toml.parse(text);
        if (result.hasErrors()) {
            throw invalid(name, "TOML", result.errors().get(0).position().line());
        }
        return NpmJson.object(withTextKeys(result, 0, name));
    }

    private static Map<String, Object> yaml(String text, String name) {
        LoadSettings settings = LoadSettings.builder()
                .setSchema(new CoreSchema())
                .setAllowDuplicateKeys(true)
                .build();
        try {
            return NpmJson.object(withTextKeys(new Load(settings).loadFromString(text), 0, name));
        } catch (MarkedYamlEngineException e) {
            throw invalid(name, "YAML", e.getProblemMark().map(Mark::getLine).orElse(0) + 1);
        } catch (YamlEngineException e) {
            throw invalid(name, "YAML", 1);
        }
    }

    /** To a package manager the {@code 2} of {@code lib: 2} is a range, and every key is text. */
    private static @Nullable Object withTextKeys(@Nullable Object value, int depth, String name) {
        if (!((value instanceof TomlTable table ? table.toMap() : value) instanceof Map<?, ?> map)) {
            return value instanceof Number ? value.toString() : value;
        }
        if (depth > 8) {
            throw new BehaviorLockException(name + " is nested deeper than any setting. Correct it.");
        }
        Map<String, @Nullable Object> copy = new LinkedHashMap<>();
        map.forEach((key, member) -> copy.put(String.valueOf(key), withTextKeys(member, depth + 1, name)));
        return copy;
    }

    /** A parser's own message would quote the line, which may hold a token. */
    private static BehaviorLockException invalid(String name, String syntax, int line) {
        return new BehaviorLockException(name + ", line " + line + ": not valid " + syntax + ". Correct it.");
    }
}
