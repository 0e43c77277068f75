package dev.behaviorlock.npm.code;

import dev.behaviorlock.common.json.JsonException;
import dev.behaviorlock.npm.manifest.Values;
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
    private static final Pattern REQUIRED = Pattern.compile("require\\s?\\(\\s{0,99}[\"'`]([^\"'`\\n]{1,300})");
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
        return !otherNames.isEmpty() && (isEntry(entries, otherNames) || isRequired(files, otherNames));
    }

    private static String entryFields(Path manifest) throws IOException {
        Map<String, Object> fields = Values.parse(Files.readAllBytes(manifest), ComparedFile.MANIFEST);
        List<Object> values = new ArrayList<>();
        ENTRY_FIELDS.forEach(field -> values.add(fields.getOrDefault(field, "")));
        // As text, because the order of conditions matters.
        return values.toString();
    }

    private static boolean isEntry(String entries, Set<String> names) {
        return names.stream().anyMatch(name -> !name.endsWith("ts") && entries.contains(name));
    }

    /** Node runs a file of any name as JavaScript when it is required. */
    private static boolean isRequired(List<ComparedFile> files, Set<String> names) throws IOException {
        for (ComparedFile file : files) {
            if (file.now() != null && file.kind() == ContentKind.JAVASCRIPT) {
                if (Files.size(file.now().file()) > MAX_SEARCHED_BYTES) {
                    return true;
                }
                Matcher required = REQUIRED.matcher(Files.readString(file.now().file(), StandardCharsets.ISO_8859_1));
                while (required.find()) {
                    if (names.contains(fileName(required.group(1)))) {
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
