package dev.behaviorlock.common.files;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/**
 * A pattern for a whole path, in git's dialect or npm's. Both have {@code *}, {@code ?}, {@code [a-z]}, and {@code **}
 * for any number of directories. npm adds braces and groups such as {@code @(a|b)}.
 *
 *
 * <p>No pattern takes exponential time, so untrusted ones may be matched.
 *
 * @param segments the pattern's parts between slashes
 */
public record PathGlob(List<String> segments, NameGlob dialect) {
    private static final String ANY_DIRECTORIES = "**";
    private static final int MAX_ALTERNATIVES = 1024;
    private static final int MAX_LENGTH = 4096;
    private static final int MAX_NESTING = 3;

    /** Returns nothing for a malformed pattern. */
    static Optional<PathGlob> ofGit(String pattern) {
        List<String> segments = new ArrayList<>();
        int start = 0;
        for (int at = 0; at < pattern.length(); ) {
            int end = CharacterSets.end(pattern, at);
            if (end < 0) {
                return Optional.empty();
            }
            if (pattern.charAt(end - 1) == '/') {
                segments.add(pattern.substring(start, at));
                start = end;
            }
            at = end;
        }
        segments.add(pattern.substring(start));
        segments.replaceAll(segment -> segment.matches("\\*{2,}") ? ANY_DIRECTORIES : segment);
        return Optional.of(new PathGlob(segments, NameGlob.GIT));
    }

    /** Returns one glob for each alternative of the pattern's braces, or nothing for a pattern that is too complex. */
    public static Optional<List<PathGlob>> ofNpm(String pattern) {
        int depth = 0;
        for (int i = 0; i < pattern.length(); i++) {
            depth = Math.max(0, depth + NameGlob.nesting(pattern.charAt(i), "()"));
            if (depth > MAX_NESTING || i > MAX_LENGTH) {
                return Optional.empty();
            }
        }
        List<PathGlob> alternatives = new ArrayList<>();
        return expandBraces(pattern, alternatives) ? Optional.of(alternatives) : Optional.empty();
    }

    /** Returns false once there are too many alternatives. */
    private static boolean expandBraces(String pattern, List<PathGlob> alternatives) {
        for (int open = pattern.indexOf('{'); open >= 0; open = pattern.indexOf('{', open + 1)) {
            int close = NameGlob.closing(pattern, open, "{}");
            List<String> choices =
                    close < 0 ? List.of() : NameGlob.split(pattern.substring(open + 1, close), ',', "{}");
            if (choices.size() > 1) {
                for (String choice : choices) {
                    if (!expandBraces(
                            pattern.substring(0, open) + choice + pattern.substring(close + 1), alternatives)) {
                        return false;
                    }
                }
                return true;
            }
        }
        alternatives.add(new PathGlob(List.of(pattern.split("/+", -1)), NameGlob.NPM));
        return alternatives.size() <= MAX_ALTERNATIVES;
    }

    /** Whether the whole path matches. A path may end in a slash that the pattern lacks. */
    public boolean matches(String path) {
        return matches(path, false);
    }

    /** Whether the path matches, or a path below it could. */
    public boolean matchesOrLeadsToMatch(String path) {
        return matches(path, true);
    }

    private boolean matches(String path, boolean partial) {
        String[] names = path.split("/", -1);
        // How many names the segments so far can have consumed. Tracking them all at once avoids backtracking.
        BitSet at = NameGlob.only(0);
        for (int p = 0; p < segments.size() && !at.isEmpty(); p++) {
            if (partial && at.get(names.length)) {
                return true;
            }
            BitSet next = new BitSet();
            if (segments.get(p).equals(ANY_DIRECTORIES)) {
                // At the end it needs something to match: a/** is not a itself.
                next.set(at.nextSetBit(0) + (p == segments.size() - 1 ? 1 : 0), names.length + 1);
            } else {
                for (int i = at.nextSetBit(0); i >= 0 && i < names.length; i = at.nextSetBit(i + 1)) {
                    next.set(i + 1, dialect.matches(segments.get(p), names[i]));
                }
            }
            at = next;
        }
        return at.get(names.length) || (at.get(names.length - 1) && names[names.length - 1].isEmpty());
    }
}
