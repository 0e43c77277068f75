package dev.behaviorlock.quarantine.source;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The wildcards of gitignore(5). Git matches bytes, so patterns and paths have one character for each. */
final class IgnorePattern {
    /** One byte that {@code test} accepts, or a star. */
    private record Token(boolean star, IntPredicate test) {}

    private static final Token STAR = new Token(true, c -> true);
    private static final Token ANY = new Token(false, c -> true);
    private static final Pattern NAMED_CLASS = Pattern.compile("\\[:([^]]*):]");
    private static final Set<String> CLASSES = Set.of(
            "alnum", "alpha", "blank", "cntrl", "digit", "graph", "lower", "print", "punct", "space", "upper",
            "xdigit");

    private final List<List<Token>> segments;

    private IgnorePattern(List<List<Token>> segments) {
        this.segments = segments;
    }

    /** Reads a pattern for a whole relative path. A malformed one is empty, since git lets it match nothing. */
    static Optional<IgnorePattern> parse(String text) {
        List<List<Token>> segments = new ArrayList<>(List.of(new ArrayList<>()));
        for (int at = 0; at < text.length(); ) {
            List<Token> segment = segments.get(segments.size() - 1);
            char c = text.charAt(at);
            int end = c == '[' ? bracket(text, at + 1, segment) : afterLiteral(text, at);
            if (end < 0) {
                return Optional.empty();
            }
            char literal = text.charAt(end - 1);
            if (c == '*' || c == '?') {
                segment.add(c == '*' ? STAR : ANY);
            } else if (literal == '/') {
                segments.add(new ArrayList<>());
            } else if (c != '[') {
                segment.add(new Token(false, other -> other == literal));
            }
            at = end;
        }
        // At the end, two stars stand for what is inside a directory and not for the directory itself.
        if (spansDirectories(segments.get(segments.size() - 1))) {
            segments.add(List.of(STAR));
        }
        return Optional.of(new IgnorePattern(segments));
    }

    /** Returns where the character at this index ends, with its backslash if it has one, or -1. */
    private static int afterLiteral(String text, int at) {
        int end = at + (text.charAt(at) == '\\' ? 2 : 1);
        return end <= text.length() ? end : -1;
    }

    /** Adds the set that begins here, and returns the index after its closing bracket, or -1. */
    private static int bracket(String text, int start, List<Token> segment) {
        boolean negated = text.startsWith("!", start) || text.startsWith("^", start);
        int first = start + (negated ? 1 : 0);
        List<IntPredicate> members = new ArrayList<>();
        int at = first;
        while (at >= 0 && at < text.length() && (at == first || text.charAt(at) != ']')) {
            at = member(text, at, members);
        }
        segment.add(new Token(false, c -> negated != members.stream().anyMatch(member -> member.test(c))));
        return at < 0 || at == text.length() ? -1 : at + 1;
    }

    /** Adds a named class, a range or one character, and returns the index after it, or -1. */
    private static int member(String text, int at, List<IntPredicate> members) {
        Matcher named = NAMED_CLASS.matcher(text).region(at, text.length());
        if (named.lookingAt()) {
            if (!CLASSES.contains(named.group(1))) {
                return -1;
            }
            String name = named.group(1).equals("xdigit")
                    ? "XDigit"
                    : Character.toUpperCase(text.charAt(at + 2))
                            + named.group(1).substring(1);
            Predicate<String> has = Pattern.compile("\\p{" + name + "}").asMatchPredicate();
            members.add(c -> has.test(Character.toString(c)));
            return named.end();
        }
        int lowEnd = afterLiteral(text, at);
        boolean range = text.startsWith("-", lowEnd) && lowEnd + 1 < text.length() && text.charAt(lowEnd + 1) != ']';
        int end = range ? afterLiteral(text, lowEnd + 1) : lowEnd;
        if (end >= 0) {
            char low = text.charAt(lowEnd - 1);
            char high = text.charAt(end - 1);
            members.add(c -> c == low || (c > low && c <= high));
        }
        return end;
    }

    private static boolean spansDirectories(List<Token> segment) {
        return segment.size() > 1 && segment.stream().allMatch(Token::star);
    }

    boolean matches(String path) {
        return matches(
                segments,
                List.of(path.split("/", -1)),
                IgnorePattern::spansDirectories,
                (segment, name) -> matches(
                        segment,
                        name.chars().boxed().toList(),
                        Token::star,
                        (token, c) -> token.test().test(c)));
    }

    /** Goes back only to the last star, so that no pattern takes exponential time as a regular expression could. */
    private static <P, T> boolean matches(List<P> pattern, List<T> text, Predicate<P> isStar, BiPredicate<P, T> one) {
        int p = 0;
        int lastStar = -1;
        int resume = 0;
        for (int t = 0; t < text.size(); ) {
            if (p < pattern.size() && isStar.test(pattern.get(p))) {
                lastStar = p++;
                resume = t;
            } else if (p < pattern.size() && one.test(pattern.get(p), text.get(t))) {
                p++;
                t++;
            } else if (lastStar >= 0) {
                p = lastStar + 1;
                t = ++resume;
            } else {
                return false;
            }
        }
        return pattern.subList(p, pattern.size()).stream().allMatch(isStar);
    }
}
