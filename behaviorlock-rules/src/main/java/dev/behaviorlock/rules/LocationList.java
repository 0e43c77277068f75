package dev.behaviorlock.rules;

import dev.behaviorlock.api.text.Wildcards;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;

/** A list of path patterns that match whole segments. Each stands for a path and all below it. */
final class LocationList {
    private static final Set<String> ROOTS = Set.of("", "~", "**", "$WORK", "$PACKAGE", "$MODULES", "$TMP");
    private static final List<String> TEMPORARY = List.of("/tmp", "/var/tmp", "/dev/shm");

    private final List<String> patterns;
    private final List<List<String>> parsed;

    LocationList(Collection<String> patterns) {
        this.patterns = List.copyOf(patterns);
        this.parsed = patterns.stream().map(LocationList::parse).toList();
    }

    static void check(String pattern) {
        List<String> segments = parse(pattern);
        if (!ROOTS.contains(segments.get(0))
                || segments.equals(List.of(""))
                || segments.contains("..")
                || segments.contains(".")) {
            throw new IllegalArgumentException("'" + pattern + "' is no location: begin it with ~/ for any home"
                    + " directory, $WORK/ for the project, **/ for anywhere or / and leave out . and ..");
        }
    }

    private static List<String> parse(String pattern) {
        String rooted = pattern;
        for (String directory : TEMPORARY) {
            if ((pattern + "/").startsWith(directory + "/")) {
                rooted = "$TMP" + pattern.substring(directory.length());
            }
        }
        List<String> segments = PathSpellings.split(rooted);
        if (segments.get(0).equals("$HOME")) {
            segments.set(0, PathSpellings.HOME);
        }
        return segments;
    }

    List<String> patterns() {
        return patterns;
    }

    /** Returns whether the place is one of the locations or lies below one. */
    boolean contain(PathSpellings place) {
        return anyMatch(place, Wildcards::matchesStart);
    }

    /** Returns whether one of the locations lies below the place. */
    boolean lieBelow(PathSpellings place) {
        return anyMatch(
                place,
                (pattern, path) -> pattern.size() > path.size()
                        && !pattern.subList(0, path.size()).contains("**")
                        && Wildcards.matchesStart(pattern.subList(0, path.size()), path));
    }

    private boolean anyMatch(PathSpellings place, BiPredicate<List<String>, List<String>> test) {
        return place.spellings().stream()
                .anyMatch(path -> parsed.stream().anyMatch(pattern -> test.test(pattern, path)));
    }
}
