package dev.behaviorlock.npm.tree;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells whether a version lies in a range of npm. Choosing versions is left to npm; this checks a choice. */
public final class Ranges {
    private static final int MAX_LENGTH = 4096;
    private static final String PART = "(\\d{1,15}|[xX*])";
    private static final Pattern COMPARATOR = Pattern.compile("(<=|>=|<|>|~>?|\\^|)[v=]*" + PART + "(?:\\." + PART
            + "(?:\\." + PART + "(?:-?([0-9A-Za-z][0-9A-Za-z.-]*))?)?)?(?:\\+[0-9A-Za-z.-]+)?");
    private static final Pattern TAG = Pattern.compile("[A-Za-z][\\w.-]*");

    /** Whether this names a dist-tag, such as {@code latest}, which any version may carry. */
    public static boolean isTag(String text) {
        return TAG.matcher(text).matches() && !COMPARATOR.matcher(text).matches();
    }

    /** Whether an exact version is in a range. Text that is no range includes nothing. */
    public static boolean includes(String range, String version) {
        return range.length() <= MAX_LENGTH
                && Stream.of(range.split("\\|\\|", -1)).anyMatch(set -> satisfiesAll(set.strip(), version));
    }

    private static boolean satisfiesAll(String set, String version) {
        String comparators =
                set.replaceFirst("^(\\S+)\\s+-\\s+(\\S+)$", ">=$1 <=$2").replaceAll("([<>=~^])\\s+", "$1");
        String release = version.split("[-+]", 2)[0];
        // A prerelease is in a range only if the range names a prerelease of the same release.
        boolean admitted = !version.startsWith("-", release.length());
        for (String word : (comparators.isEmpty() ? "*" : comparators).split("\\s+", -1)) {
            Matcher comparator = COMPARATOR.matcher(word);
            if (!comparator.matches()) {
                return false;
            }
            List<Long> parts = new ArrayList<>();
            for (int group = 2; group <= 4 && isNumber(comparator.group(group)); group++) {
                parts.add(Long.valueOf(comparator.group(group)));
            }
            String prerelease = parts.size() == 3 && comparator.group(5) != null ? "-" + comparator.group(5) : "";
            admitted |= !prerelease.isEmpty() && padded(parts).equals(release);
            if (!satisfies(comparator.group(1), parts, prerelease, version)) {
                return false;
            }
        }
        return admitted;
    }

    /** The parts are the numbers before the first wildcard. */
    private static boolean satisfies(String operator, List<Long> parts, String prerelease, String version) {
        if (parts.isEmpty()) {
            return !operator.equals("<") && !operator.equals(">");
        }
        int order = Versions.compare(version, padded(parts) + prerelease);
        boolean whole = parts.size() == 3;
        int last = parts.size() - 1;
        return switch (operator) {
            case ">=" -> order >= 0;
            case "<" -> whole ? order < 0 : Versions.compare(version, padded(parts) + "-0") < 0;
            case ">" -> whole ? order > 0 : Versions.compare(version, raised(parts, last)) >= 0;
            case "<=" -> whole ? order <= 0 : isBelow(version, parts, last);
            case "~", "~>" -> order >= 0 && isBelow(version, parts, Math.min(1, last));
            case "^" -> {
                int fixed = 0;
                while (fixed < last && parts.get(fixed) == 0) {
                    fixed++;
                }
                yield order >= 0 && isBelow(version, parts, fixed);
            }
            default -> whole ? order == 0 : order >= 0 && isBelow(version, parts, last);
        };
    }

    private static boolean isBelow(String version, List<Long> parts, int raisedPart) {
        return Versions.compare(version, raised(parts, raisedPart) + "-0") < 0;
    }

    private static String raised(List<Long> parts, int index) {
        List<Long> next = new ArrayList<>(parts.subList(0, index));
        next.add(parts.get(index) + 1);
        return padded(next);
    }

    private static String padded(List<Long> parts) {
        return parts.stream().map(String::valueOf).collect(Collectors.joining(".")) + ".0".repeat(3 - parts.size());
    }

    private static boolean isNumber(@Nullable String part) {
        return part != null && Character.isDigit(part.charAt(0));
    }
}
