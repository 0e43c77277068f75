package dev.behaviorlock.isolation.support;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** The standard error that all steps share, divided at the separator that the supervisor writes between two steps. */
final class StepErrors {
    static final String SEPARATOR = "\0behaviorlock: next step\0";

    private final List<Integer> starts = new ArrayList<>();
    private final StringBuilder text = new StringBuilder();

    StepErrors(byte[] written, int steps) {
        for (String part : new String(written, StandardCharsets.ISO_8859_1).split(Pattern.quote(SEPARATOR), steps)) {
            starts.add(text.length());
            text.append(part);
        }
    }

    /** Returns all that the steps wrote, without the separators. */
    byte[] bytes() {
        return text.toString().getBytes(StandardCharsets.ISO_8859_1);
    }

    int start(int step) {
        return step < starts.size() ? starts.get(step) : text.length();
    }
}
