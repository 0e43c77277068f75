package dev.behaviorlock.rules;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;

/** A list of path patterns that match whole segments. Each stands for a path and all below it. */
final class Locations {
    private static final Set<String> ROOTS = Set.of("", "~", "**", "$WORK", "$PACKAGE", "$MODULES", "$TMP");
    private static final List<String> TEMPORARY = List.of("/tmp", "/var/tmp", "/dev/shm");

    private final List<String> patterns;
    private final List<List<String>> parsed = new ArrayList<>();

    Locations(Collection<String> patterns) {
        this.patterns = List.copyOf(patterns);
        for (String pattern : patterns) {
            parsed.add(parse(pattern));
        }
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
        List<String> segments = Place.segments(rooted);
        if (segments.get(0).equals("$HOME")) {
            segments.set(0, Place.HOME);
        }
        return segments;
    }

    List<String> patterns() {
        return patterns;
    }

    /** Returns whether the place is one of the locations or lies below one. */
    boolean contain(Place place) {
        for (List<String> path : place.spellings()) {
            for (List<String> pattern : parsed) {
                if (matches(pattern, path)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Returns whether one of the locations lies below the place. */
    boolean lieBelow(Place place) {
        for (List<String> path : place.spellings()) {
            for (List<String> pattern : parsed) {
                if (pattern.size() > path.size()
                        && !pattern.subList(0, path.size()).contains("**")
                        && matches(pattern.subList(0, path.size()), path)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Only the last {@code **} is ever tried again, so no path can make this slow. */
    private static boolean matches(List<String> pattern, List<String> path) {
        int p = 0;
        int s = 0;
        int resumePattern = -1;
        int resumePath = 0;
        while (p < pattern.size()) {
            if (pattern.get(p).equals("**")) {
                resumePattern = ++p;
                resumePath = s;
            } else if (s < path.size() && Glob.matches(pattern.get(p), path.get(s), "")) {
                p++;
                s++;
            } else if (resumePattern >= 0 && resumePath < path.size()) {
                p = resumePattern;
                s = ++resumePath;
            } else {
                return false;
            }
        }
        return true;
    }
}
