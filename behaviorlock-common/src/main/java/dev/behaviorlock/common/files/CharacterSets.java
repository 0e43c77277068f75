package dev.behaviorlock.common.files;

import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The parts of a glob that stand for one character: {@code a}, {@code \*}, {@code ?} and sets such as {@code [!a-z]}. */
final class CharacterSets {
    /** A member of a set: a class such as {@code [:digit:]}, or a character that may begin a range. */
    private static final Pattern MEMBER =
            Pattern.compile("\\[:(?<class>[^]]{0,16}):]|\\\\?+(?<low>.)(?:-(?!])\\\\?+(?<high>.))?", Pattern.DOTALL);

    private static final Map<String, Pattern> CLASSES = Stream.of(
                    "Alnum Alpha Blank Cntrl Digit Graph Lower Print Punct Space Upper XDigit".split(" ", -1))
            .collect(Collectors.toMap(
                    name -> name.toLowerCase(Locale.ROOT), name -> Pattern.compile("\\p{" + name + "}")));

    /** Returns the index after the character, escape or set that begins here, or -1 if it is malformed. */
    static int end(String pattern, int start) {
        if (pattern.charAt(start) != '[') {
            int end = start + (pattern.charAt(start) == '\\' ? 2 : 1);
            return end <= pattern.length() ? end : -1;
        }
        Matcher member = MEMBER.matcher(pattern).region(firstMember(pattern, start), pattern.length());
        while (member.find() && (member.group("class") == null || CLASSES.containsKey(member.group("class")))) {
            if (pattern.startsWith("]", member.end())) {
                return member.end() + 1;
            }
        }
        return -1;
    }

    /** Whether a part that {@link #end} has delimited stands for this character. */
    static boolean contains(String part, char c) {
        if (part.length() <= 2) {
            return part.equals("?") || part.charAt(part.length() - 1) == c;
        }
        int first = firstMember(part, 0);
        boolean found = false;
        for (Matcher member = MEMBER.matcher(part).region(first, part.length() - 1); !found && member.find(); ) {
            Pattern named = CLASSES.get(member.group("class"));
            if (named != null) {
                found = named.matcher(String.valueOf(c)).matches();
            } else {
                char low = member.group("low").charAt(0);
                String high = member.group("high");
                found = c == low || (high != null && c > low && c <= high.charAt(0));
            }
        }
        boolean negated = first == 2;
        return found != negated;
    }

    private static int firstMember(String pattern, int bracket) {
        return bracket + (pattern.startsWith("[!", bracket) || pattern.startsWith("[^", bracket) ? 2 : 1);
    }
}
