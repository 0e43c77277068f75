package dev.behaviorlock.quarantine.patch;

import dev.behaviorlock.git.TreeEntry;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads one {@code diff --git} section, and refuses it unless all its headers tell the same story. */
final class FileChangeParser {
    static final String START = "diff --git ";

    private static final int MAX_HEADER = 10_000;
    private static final Pattern HEADER = Pattern.compile(
            "((?:old|new|new file|deleted file) mode|(?:rename|copy) (?:from|to)|(?:dis)?similarity index|index) (.+)",
            Pattern.DOTALL);
    private static final Pattern INDEX = Pattern.compile("([0-9a-f]{4,64})\\.\\.([0-9a-f]{4,64})(?: (\\d+))?");

    private final PatchLines lines;
    private final Map<String, String> headers = new HashMap<>();

    private FileChangeParser(PatchLines lines) {
        this.lines = lines;
    }

    static FileChange parse(PatchLines lines) {
        return new FileChangeParser(lines).change();
    }

    private FileChange change() {
        if (lines.peek().endsWith("\r")) {
            throw lines.malformed("its own line ends were changed to CRLF, so those of its content are unknown");
        }
        if (lines.peek().length() > MAX_HEADER) {
            throw lines.refuse("unsafe-path", "its paths are too long");
        }
        String names = lines.next().substring(START.length());
        readHeaders();
        FileChange.Kind kind = kind();
        String from;
        String to;
        if (kind == FileChange.Kind.RENAME || kind == FileChange.Kind.COPY) {
            String verb = kind.name().toLowerCase(Locale.ROOT);
            from = takePath(verb + " from");
            to = takePath(verb + " to");
            takePercentage("similarity index");
            require(!from.equals(to) && spells(names, from, to), "its headers name different files");
        } else {
            from = PatchPaths.withoutPrefix(names.substring(0, names.length() / 2))
                    .filter(name -> spells(names, name, name))
                    .orElseThrow(() -> lines.malformed("'diff --git' must name one file twice, after a/ and b/"));
            to = from;
            takePercentage("dissimilarity index");
        }
        return change(kind, from, to);
    }

    private FileChange change(FileChange.Kind kind, String from, String to) {
        String fromPath = PatchPaths.checked(from, lines);
        String toPath = PatchPaths.checked(to, lines);
        boolean adds = kind == FileChange.Kind.ADD;
        boolean deletes = kind == FileChange.Kind.DELETE;
        TreeEntry.Mode oldMode = adds ? null : mode(headers.remove(deletes ? "deleted file mode" : "old mode"));
        TreeEntry.Mode newMode = deletes ? null : mode(headers.remove(adds ? "new file mode" : "new mode"));
        require(adds || deletes || (oldMode == null) == (newMode == null), "it has only one of the two modes");
        String oldId = "";
        String newId = "";
        String index = headers.remove("index");
        if (index != null) {
            Matcher ids = INDEX.matcher(index);
            require(ids.matches(), "its index line is malformed");
            require(!adds || ids.group(1).matches("0+"), "a new file has an old object id");
            require(!deletes || ids.group(2).matches("0+"), "a deleted file has a new object id");
            oldId = adds ? "" : ids.group(1);
            newId = deletes ? "" : ids.group(2);
            if (ids.group(3) != null) {
                require(oldMode == null && newMode == null, "it gives the mode twice");
                oldMode = mode(ids.group(3));
                newMode = oldMode;
            }
        }
        require(headers.isEmpty(), "these headers contradict the others: " + new TreeSet<>(headers.keySet()));
        if (lines.peek().startsWith("Binary files ") || lines.peek().startsWith("GIT binary patch")) {
            throw lines.refuse("patch-binary", "'" + toPath + "' is binary; only changes to text are accepted");
        }
        List<Hunk> hunks = List.of();
        if (lines.peek().startsWith("--- ")) {
            side("--- ", adds ? null : from);
            side("+++ ", deletes ? null : to);
            hunks = HunkParser.parse(lines);
        }
        require(
                kind != FileChange.Kind.MODIFY || !hunks.isEmpty() || oldMode != newMode,
                "'" + toPath + "' has no change");
        return new FileChange(kind, fromPath, toPath, oldMode, newMode, oldId, newId, hunks);
    }

    private void readHeaders() {
        for (Matcher header = HEADER.matcher(lines.peek()); header.matches(); header = HEADER.matcher(lines.peek())) {
            require(headers.put(header.group(1), header.group(2)) == null, "a header is repeated");
            lines.next();
        }
    }

    private FileChange.Kind kind() {
        if (headers.containsKey("new file mode")) {
            return FileChange.Kind.ADD;
        }
        if (headers.containsKey("deleted file mode")) {
            return FileChange.Kind.DELETE;
        }
        if (headers.containsKey("rename from")) {
            return FileChange.Kind.RENAME;
        }
        return headers.containsKey("copy from") ? FileChange.Kind.COPY : FileChange.Kind.MODIFY;
    }

    /** Names may hold spaces, so the line is checked against the names rather than split. */
    private static boolean spells(String names, String from, String to) {
        for (int space = names.indexOf(' '); space >= 0; space = names.indexOf(' ', space + 1)) {
            // Equal prefixes would be the first directory of a patch written with --no-prefix.
            if (PatchPaths.withoutPrefix(names.substring(0, space)).equals(Optional.of(from))
                    && PatchPaths.withoutPrefix(names.substring(space + 1)).equals(Optional.of(to))
                    && prefix(names) != prefix(names.substring(space + 1))) {
                return true;
            }
        }
        return false;
    }

    private static char prefix(String name) {
        return name.charAt(name.startsWith("\"") ? 1 : 0);
    }

    private void side(String marker, @Nullable String path) {
        require(lines.peek().startsWith(marker), "'" + marker.strip() + "' is expected");
        // Git ends a name that has a space with a tab.
        String name = lines.peek().substring(marker.length()).replaceFirst("\t\\z", "");
        require(
                path == null
                        ? name.equals("/dev/null")
                        : PatchPaths.withoutPrefix(name).equals(Optional.of(path)),
                "'" + marker.strip() + "' names another file than the headers do");
        lines.next();
    }

    private String takePath(String header) {
        return Optional.ofNullable(headers.remove(header))
                .flatMap(PatchPaths::unquote)
                .orElseThrow(() -> lines.malformed("'" + header + "' is missing or badly quoted"));
    }

    private void takePercentage(String header) {
        String value = headers.remove(header);
        require(value == null || value.matches("(100|\\d\\d?)%"), "its " + header + " is no percentage");
    }

    private TreeEntry.@Nullable Mode mode(@Nullable String octal) {
        if (octal == null) {
            return null;
        }
        return switch (octal) {
            case "100644" -> TreeEntry.Mode.FILE;
            case "100755" -> TreeEntry.Mode.EXECUTABLE;
            case "120000" -> throw lines.refuse("patch-symlink", "a patch may not change a symbolic link");
            case "160000" -> throw lines.refuse("patch-submodule", "a patch may not change a submodule");
            default -> throw lines.refuse("patch-mode", "the mode " + octal + " is neither 100644 nor 100755");
        };
    }

    private void require(boolean holds, String otherwise) {
        if (!holds) {
            throw lines.malformed(otherwise);
        }
    }
}
