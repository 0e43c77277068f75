package dev.behaviorlock.npm.code;

import dev.behaviorlock.common.json.JsonException;
import dev.behaviorlock.npm.manifest.NpmJson;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells whether two versions differ in anything that can run, since only then is a parser worth starting. */
final class CodeChanges {
    private static final List<String> ENTRY_FIELDS = List.of(
            "main", "module", "exports", "imports", "browser", "unpkg", "jsdelivr", "bin", "directories", "type");
    /** The last name of a path in a literal. */
    private static final Pattern FILE_NAME = Pattern.compile("[\"'`/]([^\"'`/\\n]{1,200})(?=[\"'`])");

    private static final long MAX_SEARCHED_BYTES = 16L << 20;

    private CodeChanges() {}

    static boolean any(List<ComparedFile> files, Map<String, String> commands) throws IOException {
        Set<String> otherNames = new HashSet<>();
        String entries = "";
        for (ComparedFile file : files) {
            if (file.path().equals(ComparedFile.MANIFEST) && file.now() != null && file.then() != null) {
                try {
                    entries = entryFields(file.now().file());
                    if (!entries.equals(entryFields(file.then().file()))) {
                        return true;
                    }
                } catch (JsonException e) {
                    return true;
                }
            } else if (!file.same()) {
                if (file.kind() != ContentKind.OTHER || commands.containsValue(file.path())) {
                    return true;
                }
                otherNames.add(fileName(file.path()));
            }
        }
        return !otherNames.isEmpty() && (isEntry(entries, otherNames) || isNamed(files, otherNames));
    }

    private static String entryFields(Path manifest) throws IOException {
        Map<String, Object> fields = NpmJson.parse(Files.readAllBytes(manifest), ComparedFile.MANIFEST);
        List<Object> values = new ArrayList<>();
        ENTRY_FIELDS.forEach(field -> values.add(fields.getOrDefault(field, "")));
        // As text, because the order of conditions matters.
        return values.toString();
    }

    private static boolean isEntry(String entries, Set<String> names) {
        return names.stream().anyMatch(name -> !name.endsWith("ts") && entries.contains(name));
    }

    /** Code can read or start a file that it names, and Node runs a required file of any name as JavaScript. */
    private static boolean isNamed(List<ComparedFile> files, Set<String> names) throws IOException {
        for (ComparedFile file : files) {
            if (file.now() != null && file.kind() == ContentKind.JAVASCRIPT) {
                if (Files.size(file.now().file()) > MAX_SEARCHED_BYTES) {
                    return true;
                }
                Matcher named = FILE_NAME.matcher(Files.readString(file.now().file(), StandardCharsets.ISO_8859_1));
                while (named.find()) {
                    if (names.contains(named.group(1))) {
                        return true;
                    }
                }
            }
        }
        return false;
    }

    private static String fileName(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }
}
