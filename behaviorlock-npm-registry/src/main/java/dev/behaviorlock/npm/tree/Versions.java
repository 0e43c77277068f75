package dev.behaviorlock.npm.tree;

import java.util.Arrays;
import java.util.Comparator;
import java.util.regex.Pattern;

/** Exact semantic versions and their order. Ranges are left to npm. */
public final class Versions {
    private static final int MAX_LENGTH = 256;
    private static final String NUMBER = "(?:0|[1-9][0-9]*+)";
    private static final String IDENTIFIER = "[0-9A-Za-z-]++";
    /** One that is all digits has no leading zero. */
    private static final String PRERELEASE = "(?!0[0-9]++(?![A-Za-z-]))" + IDENTIFIER;

    private static final Pattern EXACT =
            Pattern.compile("%1$s\\.%1$s\\.%1$s(?:-%2$s(?:\\.%2$s)*+)?(?:\\+%3$s(?:\\.%3$s)*+)?"
                    .formatted(NUMBER, PRERELEASE, IDENTIFIER));

    /** Numbers come before words, and a longer number is a higher one. */
    private static final Comparator<String> IDENTIFIER_ORDER = Comparator.comparingInt(
                    (String identifier) -> isNumber(identifier) ? identifier.length() : Integer.MAX_VALUE)
            .thenComparing(Comparator.naturalOrder());

    /** Whether this is one version as SemVer 2.0.0 writes it. */
    public static boolean isExact(String version) {
        return version.length() <= MAX_LENGTH && EXACT.matcher(version).matches();
    }

    /** Returns a version as a registry lists it: with no leading {@code v} or {@code =}, and no build metadata. */
    public static String clean(String version) {
        return withoutBuild(version.strip()).replaceFirst("^[v= ]+", "");
    }

    /** Orders two exact versions by precedence. */
    public static int compare(String left, String right) {
        String[] a = withoutBuild(left).split("-", 2);
        String[] b = withoutBuild(right).split("-", 2);
        int order = compareIdentifiers(a[0], b[0]);
        if (order != 0) {
            return order;
        }
        // A prerelease comes before its release.
        return a.length == 1 || b.length == 1 ? Integer.compare(b.length, a.length) : compareIdentifiers(a[1], b[1]);
    }

    private static int compareIdentifiers(String left, String right) {
        return Arrays.compare(left.split("\\.", -1), right.split("\\.", -1), IDENTIFIER_ORDER);
    }

    private static String withoutBuild(String version) {
        int plus = version.indexOf('+');
        return plus < 0 ? version : version.substring(0, plus);
    }

    private static boolean isNumber(String text) {
        return !text.isEmpty() && text.chars().allMatch(c -> c >= '0' && c <= '9');
    }
}
