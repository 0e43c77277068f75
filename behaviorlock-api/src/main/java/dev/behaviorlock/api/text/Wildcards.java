package dev.behaviorlock.api.text;

import java.util.List;

/** The patterns of policies and waivers, which have only {@code *} and {@code **}. None takes exponential time. */
public final class Wildcards {
    public static boolean matchesAny(List<String> patterns, String text) {
        for (String pattern : patterns) {
            if (matches(pattern, text, "")) {
                return true;
            }
        }
        return false;
    }

    /** Matches the whole text. A single star matches no character of {@code separators}; two match anything. */
    public static boolean matches(String pattern, String text, String separators) {
        int star = pattern.indexOf('*');
        if (star < 0) {
            return pattern.equals(text);
        }
        if (!text.regionMatches(0, pattern, 0, star)) {
            return false;
        }
        boolean[] reached = new boolean[text.length() + 1];
        reached[star] = true;
        int p = star;
        while (p < pattern.length()) {
            boolean anything = pattern.startsWith("**", p);
            if (pattern.charAt(p) == '*') {
                for (int t = 0; t < text.length(); t++) {
                    reached[t + 1] |= reached[t] && (anything || separators.indexOf(text.charAt(t)) < 0);
                }
            } else {
                for (int t = text.length(); t > 0; t--) {
                    reached[t] = reached[t - 1] && text.charAt(t - 1) == pattern.charAt(p);
                }
                reached[0] = false;
            }
            p += anything ? 2 : 1;
        }
        return reached[text.length()];
    }

    /**
     * Whether a path, or a directory above it, matches. Both are given as their segments, and a segment {@code **}
     * stands for any number of them. Only the last one is ever tried again, so no path can make this slow.
     */
    public static boolean matchesStart(List<String> pattern, List<String> path) {
        int p = 0;
        int s = 0;
        int resumePattern = -1;
        int resumePath = 0;
        while (p < pattern.size()) {
            if (pattern.get(p).equals("**")) {
                resumePattern = ++p;
                resumePath = s;
            } else if (s < path.size() && matches(pattern.get(p), path.get(s), "")) {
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
