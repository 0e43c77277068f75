package dev.behaviorlock.api.profile;

import dev.behaviorlock.api.value.JsonField;
import java.util.Optional;
import org.immutables.value.Value;

/**
 * One planned step of a capture and what became of it.
 *
 * @param owner the resolved name of the package that it belongs to
 * @param script its name, such as {@code postinstall}, {@code require} or {@code import}
 * @param text it as a reader knows it: the script's command, or the entry point
 * @param directory its working directory in the sandbox, which is its owner's own directory
 * @param observed false for a step that only prepares the tree and adds nothing to the profile
 * @param rootPid its first process as the trace numbers it, or 0 when it never started
 * @param startLine the trace line on which that process began to execute the step's command, or 0
 * @param exitCode its exit code; empty when a signal ended it or it never ended
 * @param signal the signal that ended it, such as {@code SIGKILL}
 * @param errorOutput the end of a failed step's standard error, with ids in the place of decoy values; otherwise an
 *     empty string. The package chose this text, and it is not escaped.
 * @param idle whether it found nothing to do, such as no entry point of its kind. Its exit code of 0 is then no
 *     success.
 */
@Value.Builder
public record StepRecord(
        @JsonField(name = "package") String owner,
        String script,
        String text,
        String directory,
        boolean observed,
        long rootPid,
        long startLine,
        Optional<Integer> exitCode,
        Optional<String> signal,
        @JsonField(omitIfEmpty = true) String errorOutput,
        @JsonField(omitIfEmpty = true) boolean idle) {

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder()
                .text("")
                .observed(true)
                .rootPid(0)
                .startLine(0)
                .errorOutput("")
                .idle(false);
    }

    /** Returns a builder that holds these values. */
    public Builder toBuilder() {
        return new Builder().copyOf(this);
    }

    /** Builds a {@link StepRecord}. */
    public static final class Builder extends StepRecordBuilder {
        Builder() {}
    }
}
