package dev.behaviorlock.rules;

import dev.behaviorlock.api.profile.Capture;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A path in each way that a location may name it.
 *
 * @param spellings the segments of the path under its root, as an absolute path, and under {@code ~}
 */
record PathSpellings(List<List<String>> spellings) {
    static final String HOME = "~";

    private static final Pattern VERSION = Pattern.compile("(?<![0-9.])[0-9]++(?:\\.[0-9]++){2}(?!\\.[0-9])");

    static PathSpellings of(String target, Capture capture) {
        List<String> path = throughProc(split(target), capture);
        List<List<String>> spellings = new ArrayList<>(List.of(path));
        String root = path.get(0);
        List<String> absolute = path;
        if (root.equals("$HOME") || root.equals("$UNKNOWN")) {
            // An unknown directory may be a home, and a secret must not be missed for that.
            spellings.add(replace(path, 1, List.of(HOME)));
        }
        Optional<String> directory = root.equals("$HOME") ? capture.home() : capture.work();
        if ((root.equals("$HOME") || root.equals("$WORK")) && directory.isPresent()) {
            absolute = replace(path, 1, split(directory.get()));
            spellings.add(absolute);
        }
        int home = homeLength(absolute);
        if (home > 0) {
            spellings.add(replace(absolute, home, List.of(HOME)));
        }
        return new PathSpellings(spellings);
    }

    /** Splits a path so that the first segment is its root, which is empty for {@code /}. */
    static List<String> split(String path) {
        List<String> segments = new ArrayList<>();
        for (String segment : path.split("/", -1)) {
            if (segments.isEmpty() || !segment.isEmpty()) {
                segments.add(segment);
            }
        }
        return segments;
    }

    /** Masks versions such as that of a tool which the package brings along, which the normalizer cannot know. */
    static String withoutVersions(String folded) {
        return folded.startsWith("$") ? VERSION.matcher(folded).replaceAll("<version>") : folded;
    }

    static String name(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    /** Writes another process as {@code <pid>}, and follows {@code /proc/PID/root} to the path that it shows. */
    private static List<String> throughProc(List<String> path, Capture capture) {
        int skipped = 0;
        while (path.get(0).isEmpty()
                && path.size() > skipped + 3
                && path.get(skipped + 1).equals("proc")
                && path.get(skipped + 3).equals("root")) {
            skipped += 3;
        }
        if (skipped > 0) {
            path = replace(path, skipped + 1, List.of(""));
            path = under(path, "$HOME", capture.home());
            path = under(path, "$WORK", capture.work());
        }
        if (path.size() > 2
                && path.get(0).isEmpty()
                && path.get(1).equals("proc")
                && path.get(2).matches("[0-9]+")) {
            path.set(2, "<pid>");
        }
        return path;
    }

    private static List<String> under(List<String> path, String root, Optional<String> directory) {
        List<String> prefix = directory.map(PathSpellings::split).orElse(List.of());
        return !prefix.isEmpty() && startsWith(path, prefix) ? replace(path, prefix.size(), List.of(root)) : path;
    }

    private static int homeLength(List<String> path) {
        if (path.size() < 2 || !path.get(0).isEmpty()) {
            return 0;
        }
        int start = path.get(1).equals("var") ? 2 : 1;
        int length = switch (path.size() > start ? path.get(start) : "") {
            case "root" -> start + 1;
            case "home", "Users" -> start + 2;
            default -> 0;
        };
        return length <= path.size() ? length : 0;
    }

    private static List<String> replace(List<String> path, int length, List<String> prefix) {
        List<String> replaced = new ArrayList<>(prefix);
        replaced.addAll(path.subList(length, path.size()));
        return replaced;
    }

    static boolean startsWith(List<String> path, List<String> prefix) {
        return path.size() >= prefix.size() && path.subList(0, prefix.size()).equals(prefix);
    }

    /** Returns the path under its root, with no pid in it. */
    List<String> segments() {
        return spellings.get(0);
    }

    String root() {
        return segments().get(0);
    }
}
