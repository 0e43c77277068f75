package dev.behaviorlock.engine.run;

import dev.behaviorlock.api.isolation.RunResult;
import dev.behaviorlock.api.isolation.StepResult;
import dev.behaviorlock.trace.decoy.DecoyMatcher;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.List;
import java.util.Map;

/** Takes from a run's standard error what is kept of one step. */
final class ErrorOutput {
    private static final int KEPT_BYTES = 4096;

    /** Far more than is kept, so that the cut leaves no piece of a decoy value. */
    private static final int SEARCHED_BYTES = 16 * KEPT_BYTES;

    static String endOf(RunResult result, int step, Map<String, String> decoys) {
        byte[] all = result.stderr();
        List<StepResult> steps = result.steps();
        int end = Math.min(
                all.length, step + 1 < steps.size() ? steps.get(step + 1).stderrStart() : all.length);
        int start = Math.max(steps.get(step).stderrStart(), end - SEARCHED_BYTES);
        if (start >= end) {
            return "";
        }
        byte[] redacted = new DecoyMatcher(decoys)
                .redact(new String(all, start, end - start, StandardCharsets.ISO_8859_1), new HashSet<>())
                .getBytes(StandardCharsets.ISO_8859_1);
        int length = Math.min(redacted.length, KEPT_BYTES);
        return new String(redacted, redacted.length - length, length, StandardCharsets.UTF_8).strip();
    }
}
