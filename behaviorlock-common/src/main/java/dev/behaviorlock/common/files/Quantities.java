package dev.behaviorlock.common.files;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Durations and sizes as people type them. */
public final class Quantities {
    private static final Pattern DURATION =
            Pattern.compile("(?:(\\d{1,4})h)?(?:(\\d{1,6})m(?!s))?(?:(\\d{1,8})s)?(?:(\\d{1,9})ms)?");
    private static final List<ChronoUnit> UNITS =
            List.of(ChronoUnit.HOURS, ChronoUnit.MINUTES, ChronoUnit.SECONDS, ChronoUnit.MILLIS);
    private static final Pattern SIZE = Pattern.compile("(\\d{1,6}) ?([KMG])iB", Pattern.CASE_INSENSITIVE);

    /** Reads a positive duration such as {@code 90s} or {@code 2m30s}. */
    public static Duration duration(String text) {
        Matcher parts = DURATION.matcher(text);
        Duration total = Duration.ZERO;
        if (parts.matches()) {
            for (int i = 0; i < UNITS.size(); i++) {
                String amount = parts.group(i + 1);
                total = amount == null ? total : total.plus(Long.parseLong(amount), UNITS.get(i));
            }
        }
        if (total.isZero()) {
            throw new IllegalArgumentException("write a positive duration with its unit, such as 90s, 2m or 1h30m");
        }
        return total;
    }

    /** Reads a positive size such as {@code 512MiB}. */
    public static long bytes(String text) {
        Matcher size = SIZE.matcher(text);
        if (!size.matches() || Long.parseLong(size.group(1)) == 0) {
            throw new IllegalArgumentException("write a positive size in KiB, MiB or GiB, such as 512MiB");
        }
        return Long.parseLong(size.group(1))
                << (10 * ("KMG".indexOf(size.group(2).toUpperCase(Locale.ROOT)) + 1));
    }
}
