package dev.behaviorlock.rules;

import dev.behaviorlock.api.Notice;
import dev.behaviorlock.api.NoticeKind;
import dev.behaviorlock.api.isolation.RunOutcome;
import dev.behaviorlock.api.phase.ExerciseStep;
import dev.behaviorlock.api.phase.PhaseDefinition;
import dev.behaviorlock.api.phase.Traces;
import dev.behaviorlock.api.profile.Capture;
import dev.behaviorlock.api.profile.Coverage;
import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.api.profile.Profile;
import dev.behaviorlock.api.profile.Provenance;
import dev.behaviorlock.api.profile.StepRecord;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says what a comparison cannot show, the most particular first. */
final class Limitations {
    static List<Notice> of(@Nullable Profile baseline, Profile candidate) {
        List<Notice> notices = new ArrayList<>();
        Set<Notice> now = particular(candidate);
        if (baseline == null) {
            notices.addAll(now);
            notices.add(NoticeKind.NO_OLD_VERSION.of());
        } else {
            Set<Notice> before = particular(baseline);
            Stream.concat(now.stream(), before.stream())
                    .distinct()
                    .forEach(notice -> notices.add(notice.about(now.contains(notice), before.contains(notice))));
            if (!baseline.subject().name().equals(candidate.subject().name())) {
                notices.add(NoticeKind.NAMES_DIFFER.of(
                        baseline.subject().name(), candidate.subject().name()));
            }
        }
        notices.addAll(general(candidate));
        return notices;
    }

    private static Set<Notice> particular(Profile profile) {
        Capture capture = profile.capture();
        Coverage coverage = profile.coverage();
        Set<Notice> notices = new LinkedHashSet<>();
        if (!profile.isComplete()) {
            notices.add(incomplete(capture));
            // These say why, and a report may show only its first limitations.
            notices.addAll(coverage.gaps());
        }
        for (StepRecord step : capture.steps()) {
            if (CaptureChanges.failure(profile, step).isPresent()) {
                notices.add(failed(step));
            }
        }
        notices.addAll(capture.gaps());
        notices.addAll(coverage.gaps());
        if (!coverage.unknownCalls().isEmpty()) {
            notices.add(
                    NoticeKind.UNKNOWN_SYSTEM_CALLS.of(coverage.unknownCalls().keySet()));
        }
        if (coverage.unreadableLines() > 0) {
            notices.add(NoticeKind.UNREADABLE_LINES.of(coverage.unreadableLines()));
        }
        if (profile.behaviors().stream().anyMatch(behavior -> behavior.traits().contains("cut"))) {
            notices.add(NoticeKind.STRINGS_CUT.of());
        }
        return notices;
    }

    private static Notice incomplete(Capture capture) {
        if (!capture.outcomeDetail().isEmpty()) {
            return NoticeKind.RUN_INCOMPLETE.of(capture.outcomeDetail());
        }
        return capture.outcome() == RunOutcome.COMPLETED
                ? NoticeKind.TRACE_INCOMPLETE.of()
                : NoticeKind.RUN_INCOMPLETE.of(capture.outcome().id());
    }

    private static Notice failed(StepRecord step) {
        Object ending = step.signal().isPresent()
                ? step.signal().get()
                : NoticeKind.EXIT_CODE.of(step.exitCode().orElseThrow());
        String error = FailureCause.of(step);
        ExerciseStep planned = ExerciseStep.parse(step.script());
        if (!planned.persona().isEmpty() && !planned.isDriven()) {
            return NoticeKind.POSED_SCRIPT_FAILED.of(
                    planned.task(), step.owner(), planned.persona(), error.isEmpty() ? ending : error);
        }
        return error.isEmpty()
                ? NoticeKind.STEP_FAILED.of(step.script(), step.owner(), ending)
                : NoticeKind.STEP_FAILED_WITH_ERROR.of(step.script(), step.owner(), ending, error);
    }

    private static List<Notice> general(Profile profile) {
        Capture capture = profile.capture();
        if (capture.provenance() == Provenance.STATIC) {
            return List.of(NoticeKind.NOTHING_RUN.of());
        }
        if (capture.provenance() == Provenance.EXTERNAL_UNVERIFIED) {
            return List.of(NoticeKind.TRACE_SUPPLIED.of());
        }
        List<Notice> notices = new ArrayList<>();
        if (Traces.isUndivided(profile)) {
            notices.add(NoticeKind.CAPTURE_WITHOUT_STEPS.of());
        }
        if (capture.lacksEntryPoint()) {
            return notices;
        }
        if (capture.steps().stream().anyMatch(StepRecord::observed)) {
            boolean sinkhole = capture.network().equals("sinkhole");
            boolean posed = PhaseDefinition.exercisesCode(capture.phase());
            notices.add(sinkhole ? NoticeKind.NETWORK_SINKHOLE.of() : NoticeKind.NETWORK_OFFLINE.of());
            notices.add(NoticeKind.VARIABLES_SEEN_ONLY_IN_NODE.of());
            notices.add(posed ? NoticeKind.FEW_PERSONAS.of() : NoticeKind.ONE_SYSTEM.of());
        }
        PhaseDefinition.find(capture.phase()).ifPresent(phase -> notices.add(phase.scope()));
        if (capture.phase().equals(Phase.PROGRAM)) {
            notices.add(NoticeKind.PROGRAM_SCOPE.of());
        }
        return notices;
    }
}
