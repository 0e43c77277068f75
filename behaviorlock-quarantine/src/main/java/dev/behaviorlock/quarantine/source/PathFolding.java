package dev.behaviorlock.quarantine.source;

import dev.behaviorlock.api.text.Resources;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** Reduces a path to what any common file system may take it for, so that no other spelling slips past a check. */
public final class PathFolding {
    private static final Pattern IGNORED = Pattern.compile("\\p{Cf}|:.*", Pattern.DOTALL);
    private static final Pattern SHORT_NAME = Pattern.compile("(git|gitmod|github|workfl|codeow|depend)~\\d");
    private static final Map<String, String> LONG_NAMES =
            Resources.table(PathFolding.class.getResourceAsStream("long-names.properties"));

    /** Returns the segments without letter case, invisible characters, NTFS streams, short names and trailing dots. */
    public static List<String> segments(String path) {
        return Arrays.stream(path.split("/", -1)).map(PathFolding::fold).toList();
    }

    private static String fold(String segment) {
        String name = IGNORED.matcher(Normalizer.normalize(segment, Normalizer.Form.NFKC))
                .replaceAll("")
                .toUpperCase(Locale.ROOT)
                .toLowerCase(Locale.ROOT);
        int end = name.length();
        while (end > 0 && (name.charAt(end - 1) == '.' || name.charAt(end - 1) == ' ')) {
            end--;
        }
        return SHORT_NAME.matcher(name.substring(0, end)).replaceFirst(match -> LONG_NAMES.get(match.group(1)));
    }
}
