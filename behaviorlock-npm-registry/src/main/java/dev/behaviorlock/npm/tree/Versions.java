package dev.behaviorlock.npm.tree;

/** Exact semantic versions and their order. Ranges are left to npm. */
public final class Versions {
    private static final int MAX_LENGTH = 256;

    private Versions() {}

    /** Whether this is one version as SemVer 2.0.0 writes it. */
    public static boolean isExact(String version) {
        if (version.length() > MAX_LENGTH) {
            return false;
        }
        String release = withoutBuild(version);
        String[] core = core(release);
        boolean valid = core.length == 3;
        for (String number : core) {
            valid &= isNumber(number) && !hasLeadingZero(number);
        }
        for (String identifier : prerelease(release)) {
            valid &= isIdentifier(identifier) && !(isNumber(identifier) && hasLeadingZero(identifier));
        }
        if (release.length() < version.length()) {
            for (String identifier : version.substring(release.length() + 1).split("\\.", -1)) {
                valid &= isIdentifier(identifier);
            }
        }
        return valid;
    }

    /** Returns a version as a registry lists it: with no leading {@code v} or {@code =}, and no build metadata. */
    public static String clean(String version) {
        String text = withoutBuild(version.strip());
        int start = 0;
        while (start < text.length() && "v= ".indexOf(text.charAt(start)) >= 0) {
            start++;
        }
        return text.substring(start);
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

    private static boolean hasLeadingZero(String number) {
        return number.length() > 1 && number.charAt(0) == '0';
    }

    private static boolean isNumber(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) < '0' || text.charAt(i) > '9') {
                return false;
            }
        }
        return !text.isEmpty();
    }

    private static boolean isIdentifier(String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c > 'z' || !(Character.isLetterOrDigit(c) || c == '-')) {
                return false;
            }
        }
        return !text.isEmpty();
    }
}
