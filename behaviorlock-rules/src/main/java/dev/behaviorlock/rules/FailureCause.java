package dev.behaviorlock.rules;

import dev.behaviorlock.api.profile.StepRecord;
import java.util.List;
import java.util.regex.Pattern;

/** Finds the part of a failed step's standard error that says why it failed. */
final class FailureCause {
    private static final int LAST_LINES = 3;
    private static final int MAX_LENGTH = 300;

    /** Node prints an error's stack, its fields and its own version after the message. */
    private static final Pattern AFTER_MESSAGE = Pattern.compile("at .*|Node\\.js v[\\d.]+|[\\W_]*");

    private static final Pattern MESSAGE = Pattern.compile("(?:[\\w.]*Error|gyp ERR! stack Error)(?: \\[\\w+])?: .*");

    /** Returns empty text when the step said nothing. */
    static String of(StepRecord step) {
        List<String> lines = step.errorOutput()
                .lines()
                .map(String::strip)
                .filter(line -> !AFTER_MESSAGE.matcher(line).matches())
                .toList();
        if (lines.isEmpty()) {
            return "";
        }
        String cause = lines.stream()
                .filter(MESSAGE.asMatchPredicate())
                .reduce((earlier, later) -> later)
                .orElse(String.join(" | ", lines.subList(Math.max(0, lines.size() - LAST_LINES), lines.size())));
        return cause.codePointCount(0, cause.length()) <= MAX_LENGTH
                ? cause
                : cause.substring(0, cause.offsetByCodePoints(0, MAX_LENGTH)) + "...";
    }
}
