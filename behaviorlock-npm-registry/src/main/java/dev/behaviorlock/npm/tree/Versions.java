package dev.behaviorlock.npm.tree;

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

    private Versions() {}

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
        String a = withoutBuild(left);
        String b = withoutBuild(right);
        int order = compareIdentifiers(core(a), core(b));
        if (order != 0) {
            return order;
        }
        String[] first = prerelease(a);
        String[] second = prerelease(b);
        return first.length == 0 || second.length == 0
                ? Integer.compare(second.length, first.length)
                : compareIdentifiers(first, second);
    }

    private static int compareIdentifiers(String[] left, String[] right) {
        for (int i = 0; i < Math.min(left.length, right.length); i++) {
            boolean numeric = isNumber(left[i]);
            if (numeric != isNumber(right[i])) {
                return numeric ? -1 : 1;
            }
            int order = numeric && left[i].length() != right[i].length()
                    ? Integer.compare(left[i].length(), right[i].length())
                    : left[i].compareTo(right[i]);
            if (order != 0) {
                return order;
            }
        }
        return Integer.compare(left.length, right.length);
    }

    private static String withoutBuild(String version) {
        int plus = version.indexOf('+');
        return plus < 0 ? version : version.substring(0, plus);
    }

    private static String[] core(String release) {
        int dash = release.indexOf('-');
        return (dash < 0 ? release : release.substring(0, dash)).split("\\.", -1);
    }

    private static String[] prerelease(String release) {
        int dash = release.indexOf('-');
        return dash < 0 ? new String[0] : release.substring(dash + 1).split("\\.", -1);
    }

    private static boolean isNumber(String text) {
        return !text.isEmpty() && text.chars().allMatch(c -> c >= '0' && c <= '9');
    }
}
