package dev.behaviorlock.api.profile;

import dev.behaviorlock.api.Digest;
import dev.behaviorlock.api.Notice;
import dev.behaviorlock.api.isolation.Denial;
import dev.behaviorlock.api.isolation.EnforcementReport;
import dev.behaviorlock.api.isolation.Limits;
import dev.behaviorlock.api.isolation.RunOutcome;
import dev.behaviorlock.api.isolation.Toolchain;
import dev.behaviorlock.api.value.JsonField;
import dev.behaviorlock.api.value.Sorted;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.immutables.value.Value;

/**
 * The facts of one capture that its trace cannot give: what was run, where, under what, and how it ended.
 *
 * @param subject what was observed
 * @param phase what was run
 * @param provenance where the evidence came from
 * @param observationVersion the version of the sandbox's layout, environment and decoys
 * @param network the network mode: {@code none}, {@code sinkhole} or {@code unknown}
 * @param outcome how the run ended
 * @param outcomeDetail the cause of any outcome other than completed
 * @param home the directory that targets write as {@code $HOME}
 * @param work the project directory, which targets write as {@code $WORK}
 * @param toolchain the backend and the programs that it offered
 * @param limits the limits of the run
 * @param enforcement what the backend enforced
 * @param packages every package in the tree
 * @param symlinks the text of each symbolic link that existed at the start, by absolute path
 * @param steps the planned steps in order; none for a supplied trace
 * @param survivors the processes that were still running when observation ended
 * @param denials the operations that the backend refused
 * @param gaps each part of the subject that was not observed
 * @param experiment the digests of what the caller brought to the run, by name: {@code driver.js} or {@code
 *     driver.mjs}, {@code decoys}, and a program's {@code command} and {@code runtime}. Profiles that differ in them are not comparable.
 */
@Value.Builder
public record Capture(
        Subject subject,
        Phase phase,
        Provenance provenance,
        int observationVersion,
        @JsonField(name = "networkMode") String network,
        RunOutcome outcome,
        String outcomeDetail,
        Optional<String> home,
        Optional<String> work,
        Optional<Toolchain> toolchain,
        Optional<Limits> limits,
        Optional<EnforcementReport> enforcement,
        List<InstalledPackage> packages,
        Map<String, String> symlinks,
        List<StepRecord> steps,
        List<Long> survivors,
        List<Denial> denials,
        List<Notice> gaps,
        @JsonField(omitIfEmpty = true) Map<String, Digest> experiment) {

    public Capture {
        packages = List.copyOf(packages);
        symlinks = Sorted.copyOf(symlinks);
        steps = List.copyOf(steps);
        survivors = List.copyOf(survivors);
        denials = List.copyOf(denials);
        gaps = List.copyOf(gaps);
        experiment = Sorted.copyOf(experiment);
    }

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder()
                .observationVersion(1)
                .network("none")
                .outcome(RunOutcome.COMPLETED)
                .outcomeDetail("");
    }

    /** Returns a builder that holds these values. */
    public Builder toBuilder() {
        return new Builder().copyOf(this);
    }

    /**
     * Returns whether this is an import phase that found nothing to load, which its unobserved step {@code find} tells by
     * the exit code 3. Its steps then neither succeeded nor failed.
     */
    public boolean lacksEntryPoint() {
        return phase.equals(Phase.IMPORT)
                && steps.stream()
                        .anyMatch(step -> !step.observed()
                                && step.script().equals("find")
                                && step.exitCode().equals(Optional.of(3)));
    }

    /** Builds a {@link Capture}. */
    public static final class Builder extends CaptureBuilder {
        Builder() {}
    }
}
