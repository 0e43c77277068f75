package dev.behaviorlock.npm.code;

import dev.behaviorlock.common.files.FileNames;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One path of a package in the two versions.
 *
 * @param now the subject's file, if it has one
 * @param then the other version's file, if it has one
 * @param same whether both have it with the same bytes
 */
record ComparedFile(
        String path, @Nullable Stored now, @Nullable Stored then, boolean same) {
    static final String MANIFEST = "package.json";

    private static final Pattern TYPES = Pattern.compile("\\.d\\.[cm]?ts\\z|\\.flow\\z");
    private static final Pattern TEST = Pattern.compile(
            "(?:^|/)(?:(?:tests?|specs?|__tests__|__mocks__|__fixtures__|fixtures|bench|benchmarks?)/|tests?\\.[cm]?js\\z)"
                    + "|[.-](?:test|spec)\\.[cm]?[jt]sx?\\z");
    private static final Pattern EXAMPLE = Pattern.compile("(?:^|/)(?:examples?|demos?|samples?)(?:/|\\.[cm]?js\\z)");

    /** A file in the cache. */
    record Stored(Path file, ContentKind kind) {}

    /** Compares two extracted packages, and returns every path of either in order. */
    static List<ComparedFile> compare(Path subject, @Nullable Path other) throws IOException {
        Map<String, Path> now = new HashMap<>();
        Map<String, Path> then = new HashMap<>();
        collect(subject, "", now);
        if (other != null) {
            collect(other, "", then);
        }
        SortedSet<String> paths = new TreeSet<>(now.keySet());
        paths.addAll(then.keySet());
        List<ComparedFile> files = new ArrayList<>();
        for (String path : paths) {
            Stored mine = stored(path, now.get(path));
            Path theirs = then.get(path);
            boolean same = mine != null && theirs != null && Files.mismatch(mine.file(), theirs) < 0;
            files.add(new ComparedFile(path, mine, same ? mine : stored(path, theirs), same));
        }
        return files;
    }

    String change() {
        if (now == null) {
            return "removed";
        }
        if (then == null) {
            return "added";
        }
        return same ? "same" : "changed";
    }

    ContentKind kind() {
        return Objects.requireNonNull(now == null ? then : now).kind();
    }

    /** Returns what it is, going by its name, if no entry point or command loads it. */
    String roleUnlessLoaded() {
        if (path.equals(MANIFEST)) {
            return "reached";
        }
        if (path.endsWith(".map")) {
            return "source-map";
        }
        if (TYPES.matcher(path).find()) {
            return "types";
        }
        if (TEST.matcher(path).find()) {
            return "test";
        }
        return EXAMPLE.matcher(path).find() ? "example" : "unreached";
    }

    private static @Nullable Stored stored(String path, @Nullable Path file) throws IOException {
        return file == null ? null : new Stored(file, ContentKind.of(path, file));
    }

    private static void collect(Path directory, String prefix, Map<String, Path> files) throws IOException {
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(directory)) {
            for (Path entry : entries) {
                String path = prefix + FileNames.name(entry);
                if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
                    collect(entry, path + "/", files);
                } else {
                    files.put(path, entry);
                }
            }
        }
    }
}
