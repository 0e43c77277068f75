package dev.behaviorlock.npm.plan;

import java.util.Arrays;
import java.util.Locale;

/** Orders package paths as npm's {@code localeCompare(..., 'en')} does. The JDK's collator ignores dashes. */
final class EnglishOrder {
    private static final String ALPHABET = "_-!.'()@*/~0123456789abcdefghijklmnopqrstuvwxyz";

    static int compare(String one, String other) {
        int byLetter = Arrays.compare(ranks(one), ranks(other));
        // Among equal letters, lower case comes first.
        return byLetter != 0 ? byLetter : other.compareTo(one);
    }

    private static int[] ranks(String text) {
        return text.toLowerCase(Locale.ROOT)
                .chars()
                .map(c -> ALPHABET.indexOf(c) < 0 ? ALPHABET.length() + c : ALPHABET.indexOf(c))
                .toArray();
    }
}
