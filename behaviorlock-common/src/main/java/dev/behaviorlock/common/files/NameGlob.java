package dev.behaviorlock.common.files;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Matches one name of a path. It tracks every position that the pattern can have reached, so it never backtracks. */
enum NameGlob {
    GIT,
    /** Also has the groups {@code ?(a|b)}, {@code *(a|b)}, {@code +(a|b)}, {@code @(a|b)} and {@code !(a|b)}. */
    NPM;

    boolean matches(String pattern, String name) {
        return name.isEmpty()
                ? pattern.isEmpty()
                : advance(pattern, name, only(0)).get(name.length());
    }

    /** Returns where in the name the pattern can end when it starts at one of these positions. */
    private BitSet advance(String pattern, String name, BitSet starts) {
        BitSet at = starts;
        int p = 0;
        while (p < pattern.length() && !at.isEmpty()) {
            char c = pattern.charAt(p);
            boolean opensGroup = this == NPM && "?*+@!".indexOf(c) >= 0 && pattern.startsWith("(", p + 1);
            int close = opensGroup ? closing(pattern, p + 1, "()") : -1;
            BitSet next = new BitSet();
            if (close > 0) {
                List<String> choices = split(pattern.substring(p + 2, close), '|', "()");
                next = c == '!'
                        ? negation(choices, pattern.substring(close + 1), name, at)
                        : group(c, choices, name, at);
                p = close + 1;
            } else if (c == '*') {
                next.set(at.nextSetBit(0), name.length() + 1);
                p++;
            } else {
                // npm takes a bracket that is never closed for an ordinary character.
                String token = pattern.substring(p, Math.max(p + 1, CharacterSets.end(pattern, p)));
                for (int i = at.nextSetBit(0); i >= 0 && i < name.length(); i = at.nextSetBit(i + 1)) {
                    next.set(i + 1, CharacterSets.contains(token, name.charAt(i)));
                }
                p += token.length();
            }
            at = next;
        }
        return at;
    }

    private BitSet group(char kind, List<String> choices, String name, BitSet starts) {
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
    private BitSet negation(List<String> choices, String rest, String name, BitSet starts) {
        BitSet ends = new BitSet();
        String tail = rest.contains("!(") ? "*" : rest;
        for (int i = starts.nextSetBit(0); i >= 0 && ends.isEmpty(); i = starts.nextSetBit(i + 1)) {
            if (!advance(tail, name, group('@', choices, name, only(i))).get(name.length())) {
                ends.set(i, name.length() + 1);
            }
        }
        return ends;
    }

    static BitSet only(int position) {
        BitSet set = new BitSet();
        set.set(position);
        return set;
    }

    /** Returns 1 for the opening one of a pair of brackets, -1 for the closing one, and 0 for any other character. */
    static int nesting(char c, String brackets) {
        return c == brackets.charAt(0) ? 1 : c == brackets.charAt(1) ? -1 : 0;
    }

    /** Returns the index of the bracket that closes the one at {@code start}, or -1. */
    static int closing(String text, int start, String brackets) {
        int depth = 0;
        for (int i = start; i < text.length(); i++) {
            depth += nesting(text.charAt(i), brackets);
            if (depth == 0) {
                return i;
            }
        }
        return -1;
    }

    /** Splits at each separator that is outside all brackets. */
    static List<String> split(String text, char separator, String brackets) {
        List<String> parts = new ArrayList<>();
        int depth = 0;
        int start = 0;
        for (int i = 0; i < text.length(); i++) {
            depth += nesting(text.charAt(i), brackets);
            if (depth == 0 && text.charAt(i) == separator) {
                parts.add(text.substring(start, i));
                start = i + 1;
            }
        }
        parts.add(text.substring(start));
        return parts;
    }
}
