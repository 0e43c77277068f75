package dev.behaviorlock.npm.lockfile;

import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Exact versions and their order. Ranges are left to the package managers. */
public final class Versions {
    private static final Pattern EXACT =
            Pattern.compile("(\\d{1,18})\\.(\\d{1,18})\\.(\\d{1,18})(?:-([0-9A-Za-z.-]+))?(?:\\+[0-9A-Za-z.-]+)?");
    private static final Pattern NUMBER = Pattern.compile("\\d{1,18}");

    private Versions() {}

    static boolean isExact(String version) {
        return version.length() <= 256 && EXACT.matcher(version).matches();
    }

    /** Orders by SemVer precedence. What is no version comes first. */
    public static int compare(String left, String right) {
        Matcher a = EXACT.matcher(left);
        Matcher b = EXACT.matcher(right);
        boolean leftExact = a.matches();
        boolean rightExact = b.matches();
        if (!leftExact || !rightExact) {
            return leftExact == rightExact ? left.compareTo(right) : Boolean.compare(leftExact, rightExact);
        }
        for (int part = 1; part <= 3; part++) {
            int order = Long.compare(Long.parseLong(a.group(part)), Long.parseLong(b.group(part)));
            if (order != 0) {
                return order;
            }
        }
        if (a.group(4) == null || b.group(4) == null) {
            return Boolean.compare(a.group(4) == null, b.group(4) == null);
        }
        return Arrays.compare(a.group(4).split("\\.", -1), b.group(4).split("\\.", -1), Versions::compareLabels);
    }

    private static int compareLabels(String a, String b) {
        boolean leftNumber = NUMBER.matcher(a).matches();
        boolean rightNumber = NUMBER.matcher(b).matches();
        if (leftNumber && rightNumber) {
            return Long.compare(Long.parseLong(a), Long.parseLong(b));
        }
        return leftNumber == rightNumber ? a.compareTo(b) : Boolean.compare(rightNumber, leftNumber);
    }
}
