package dev.behaviorlock.npm.tarball;

import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;

/**
 * One rule of an ignore file or of {@code files}, with npm's dialect: braces, extended globs, any case, and a rule
 * without a slash matching at any depth. It tracks sets of positions, so stars cannot make it backtrack.
 */
final class IgnoreGlob {
    private static final int MAX_ALTERNATIVES = 1024;
    private static final int MAX_LENGTH = 4096;
    private static final int MAX_NESTING = 3;

    private final boolean negated;
    private final List<String[]> alternatives = new ArrayList<>();

    IgnoreGlob(String rule) throws IOException {
        int marks = 0;
        while (rule.startsWith("!", marks)) {
            marks++;
        }
        negated = marks % 2 == 1;
        int depth = 0;
        for (int i = 0; i < rule.length(); i++) {
            depth = Math.max(0, depth + (rule.charAt(i) == '(' ? 1 : rule.charAt(i) == ')' ? -1 : 0));
            if (depth > MAX_NESTING || i > MAX_LENGTH) {
                throw tooComplex();
            }
        }
        expand(rule.substring(marks).toLowerCase(Locale.ROOT));
    }

    /** Whether the rule includes what it matches. */
    boolean negated() {
        return negated;
    }

    /** Whether the rule is a single name, with or without a trailing slash. */
    boolean isRelative() {
        for (String[] pattern : alternatives) {
            if (pattern.length <= (pattern[pattern.length - 1].isEmpty() ? 2 : 1)) {
                return true;
            }
        }
        return false;
    }

    /** Whether the path matches or, when partial, could lead to a match. */
    boolean matches(String path, boolean partial) {
        String[] names = path.toLowerCase(Locale.ROOT).split("/", -1);
        String[] last = {names[names.length - (names[names.length - 1].isEmpty() ? 2 : 1)]};
        for (String[] pattern : alternatives) {
            if (matches(pattern, pattern.length == 1 ? last : names, partial)) {
                return true;
            }
        }
        return false;
    }

    private static boolean matches(String[] pattern, String[] names, boolean partial) {
        BitSet at = new BitSet();
        at.set(0);
        for (int p = 0; p < pattern.length && !at.isEmpty(); p++) {
            if (partial && at.get(names.length)) {
                return true;
            }
            BitSet next = new BitSet();
            if (pattern[p].equals("**")) {
                // At the end it needs something to match: a/** is not a itself.
                next.set(at.nextSetBit(0) + (p == pattern.length - 1 ? 1 : 0), names.length + 1);
            } else {
                for (int i = at.nextSetBit(0); i >= 0 && i < names.length; i = at.nextSetBit(i + 1)) {
                    next.set(i + 1, matchesName(pattern[p], names[i]));
                }
            }
            at = next;
        }
        return at.get(names.length) || (at.get(names.length - 1) && names[names.length - 1].isEmpty());
    }

    private static boolean matchesName(String pattern, String name) {
        if (name.isEmpty()) {
            return pattern.isEmpty();
        }
        BitSet start = new BitSet();
        start.set(0);
        return advance(pattern, name, start).get(name.length());
    }

    /** Returns where in the name the pattern can end when it starts at one of these positions. */
    private static BitSet advance(String pattern, String name, BitSet starts) {
        BitSet at = starts;
        int p = 0;
        while (p < pattern.length() && !at.isEmpty()) {
            char c = pattern.charAt(p);
            int close =
                    "?*+@!".indexOf(c) >= 0 && pattern.startsWith("(", p + 1) ? closing(pattern, p + 1, '(', ')') : -1;
            BitSet next = new BitSet();
            if (close > 0) {
                List<String> choices = split(pattern.substring(p + 2, close), '|', '(', ')');
                next = c == '!'
                        ? negation(choices, pattern.substring(close + 1), name, at)
                        : group(c, choices, name, at);
                p = close + 1;
            } else if (c == '*') {
                next.set(at.nextSetBit(0), name.length() + 1);
                p++;
            } else {
                int end = c == '[' ? pattern.indexOf(']', p + 2) : c == '\\' && p + 1 < pattern.length() ? p + 1 : p;
                String token = pattern.substring(p, Math.max(end, p) + 1);
                for (int i = at.nextSetBit(0); i >= 0 && i < name.length(); i = at.nextSetBit(i + 1)) {
                    next.set(i + 1, matchesCharacter(token, name.charAt(i)));
                }
                p += token.length();
            }
            at = next;
        }
        return at;
    }

    private static BitSet group(char kind, List<String> choices, String name, BitSet starts) {
        BitSet ends = kind == '?' || kind == '*' ? (BitSet) starts.clone() : new BitSet();
        BitSet fresh = starts;
        do {
            BitSet reached = new BitSet();
            for (String choice : choices) {
                reached.or(advance(choice, name, fresh));
            }
            reached.andNot(ends);
            ends.or(reached);
            fresh = reached;
        } while ((kind == '*' || kind == '+') && !fresh.isEmpty());
        return ends;
    }

    /** Anything may stand here unless one of the choices, followed by the rest of the pattern, ends the name. */
    private static BitSet negation(List<String> choices, String rest, String name, BitSet starts) {
        BitSet ends = new BitSet();
        String tail = rest.contains("!(") ? "*" : rest;
        for (int i = starts.nextSetBit(0); i >= 0 && ends.isEmpty(); i = starts.nextSetBit(i + 1)) {
            BitSet one = new BitSet();
            one.set(i);
            if (!advance(tail, name, group('@', choices, name, one)).get(name.length())) {
                ends.set(i, name.length() + 1);
            }
        }
        return ends;
    }

    private static boolean matchesCharacter(String token, char c) {
        if (token.length() <= 2) {
            return token.equals("?") || token.charAt(token.length() - 1) == c;
        }
        boolean negated = token.charAt(1) == '!' || token.charAt(1) == '^';
        boolean found = false;
        int i = negated ? 2 : 1;
        while (i < token.length() - 1) {
            boolean range = i + 3 < token.length() && token.charAt(i + 1) == '-';
            found |= c >= token.charAt(i) && c <= token.charAt(range ? i + 2 : i);
            i += range ? 3 : 1;
        }
        return found != negated;
    }

    private void expand(String pattern) throws IOException {
        for (int open = pattern.indexOf('{'); open >= 0; open = pattern.indexOf('{', open + 1)) {
            int close = closing(pattern, open, '{', '}');
            List<String> choices = close < 0 ? List.of() : split(pattern.substring(open + 1, close), ',', '{', '}');
            if (choices.size() > 1) {
                for (String choice : choices) {
                    expand(pattern.substring(0, open) + choice + pattern.substring(close + 1));
                }
                return;
            }
        }
        if (alternatives.size() == MAX_ALTERNATIVES) {
            throw tooComplex();
        }
        alternatives.add(pattern.split("/+", -1));
    }

    private static int closing(String text, int start, char open, char close) {
        int depth = 0;
        for (int i = start; i < text.length(); i++) {
            depth += text.charAt(i) == open ? 1 : text.charAt(i) == close ? -1 : 0;
            if (depth == 0) {
                return i;
            }
        }
        return -1;
    }

    private static List<String> split(String text, char separator, char open, char close) {
        List<String> parts = new ArrayList<>();
        int depth = 0;
        int start = 0;
        for (int i = 0; i < text.length(); i++) {
            depth += text.charAt(i) == open ? 1 : text.charAt(i) == close ? -1 : 0;
            if (depth == 0 && text.charAt(i) == separator) {
                parts.add(text.substring(start, i));
                start = i + 1;
            }
        }
        parts.add(text.substring(start));
        return parts;
    }

    private static IOException tooComplex() {
        return new IOException("a pattern in its \"files\" or an ignore file is too complex");
    }
}
