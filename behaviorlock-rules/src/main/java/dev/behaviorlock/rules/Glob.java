package dev.behaviorlock.rules;

import java.util.List;

/** Matches text against patterns with {@code *} and {@code **}, in time that the text cannot blow up. */
final class Glob {
    private Glob() {}

    static boolean matchesAny(List<String> patterns, String text) {
        for (String pattern : patterns) {
            if (matches(pattern, text, "")) {
                return true;
            }
        }
        return false;
    }

    /** Matches the whole text. A single star matches no character of {@code separators}; two match anything. */
    static boolean matches(String pattern, String text, String separators) {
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
}
