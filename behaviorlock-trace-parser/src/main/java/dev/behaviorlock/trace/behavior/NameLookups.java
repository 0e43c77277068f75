package dev.behaviorlock.trace.behavior;

import dev.behaviorlock.api.text.Resources;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a name look-up looks like in a trace. */
final class NameLookups {
    static final int PORT = 53;

    private static final int HEADER = 12;
    private static final int MAX_LABEL = 63;
    private static final Pattern UPPER_CASE = Pattern.compile("[A-Z]+");
    private static final Set<String> SETTINGS =
            Set.copyOf(Resources.words(NameLookups.class.getResourceAsStream("resolver-settings.txt")));

    /** A name that was asked about, and whether the tracer left out its end. */
    record Question(String name, boolean cut) {}

    static boolean isSetting(String path) {
        return SETTINGS.contains(path);
    }

    /** Returns whether a socket is one that the C library tries before any look-up, of a host or of a user. */
    static boolean isCache(String path) {
        return path.equals("/var/run/nscd/socket")
                || path.equals("/run/nscd/socket")
                || path.startsWith("/run/systemd/userdb/");
    }

    /** Returns the name that a message asks about, or null if it is no query. */
    static @Nullable Question question(String message, boolean cut) {
        Question question = at(message, 0, cut);
        // Over TCP a length comes first.
        return question != null ? question : at(message, 2, cut);
    }

    private static @Nullable Question at(String message, int start, boolean cut) {
        if (message.length() <= start + HEADER
                || (message.charAt(start + 2) & 0xf8) != 0
                || !message.startsWith("\0\1\0\0\0\0", start + 4)) {
            return null;
        }
        StringBuilder name = new StringBuilder();
        int at = start + HEADER;
        while (at < message.length() && message.charAt(at) != 0) {
            int length = message.charAt(at);
            if (length > MAX_LABEL) {
                return null;
            }
            name.append(name.isEmpty() ? "" : ".").append(message, at + 1, Math.min(message.length(), at + 1 + length));
            at += 1 + length;
        }
        boolean whole = at < message.length();
        return whole || cut ? new Question(name.isEmpty() ? "." : name.toString(), !whole) : null;
    }

    /** Lowers ASCII letters only, since the other characters stand for bytes. */
    static String lowerCase(String name) {
        return UPPER_CASE.matcher(name).replaceAll(letters -> letters.group().toLowerCase(Locale.ROOT));
    }
}
