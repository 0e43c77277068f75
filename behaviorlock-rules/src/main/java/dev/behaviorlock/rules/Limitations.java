package dev.behaviorlock.rules;

import dev.behaviorlock.api.isolation.RunOutcome;
import dev.behaviorlock.api.phase.PhaseDefinition;
import dev.behaviorlock.api.phase.Traces;
import dev.behaviorlock.api.profile.Capture;
import dev.behaviorlock.api.profile.Coverage;
import dev.behaviorlock.api.profile.Profile;
import dev.behaviorlock.api.profile.Provenance;
import dev.behaviorlock.api.profile.StepRecord;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Says what a comparison cannot show, the most particular first. */
final class Limitations {
    private static final int NAMED_CALLS = 5;

    private Limitations() {}

    static List<String> of(@Nullable Profile baseline, Profile candidate) {
        List<String> sentences = new ArrayList<>();
        List<String> before = baseline == null ? List.of() : particular(baseline);
        List<String> now = particular(candidate);
        for (String sentence : now) {
            sentences.add((baseline == null ? "" : before.contains(sentence) ? "Both versions: " : "New version: ")
                    + sentence);
        }
        for (String sentence : before) {
            if (!now.contains(sentence)) {
                sentences.add("Old version: " + sentence);
            }
        }
        if (baseline == null) {
            sentences.add("There is no earlier version to compare with, so every behavior counts as added.");
        } else if (!baseline.subject().name().equals(candidate.subject().name())) {
            sentences.add(
                    "The two sides have different names (" + baseline.subject().name() + " and "
                            + candidate.subject().name() + ") and were compared as one package.");
        }
        sentences.addAll(general(candidate));
        return sentences;
    }

    private static List<String> particular(Profile profile) {
        Capture capture = profile.capture();
        Set<String> sentences = new LinkedHashSet<>();
        Coverage coverage = profile.coverage();
        if (!profile.isComplete()) {
            sentences.add(
                    "The observation is incomplete (" + cause(capture) + "), so a missing finding means nothing.");
            // These say why, and a report may show only its first limitations.
            coverage.gaps().forEach(gap -> sentences.add(sentence(gap)));
        }
        for (StepRecord step : capture.steps()) {
            CaptureChanges.failure(profile, step)
                    .ifPresent(how -> sentences.add("The " + step.script() + " step of " + step.owner() + " failed ("
                            + how + "), so what it does past that point was not observed." + FailureCause.of(step)));
        }
        capture.gaps().forEach(gap -> sentences.add(sentence(gap)));
        coverage.gaps().forEach(gap -> sentences.add(sentence(gap)));
        if (!coverage.unknownCalls().isEmpty()) {
            List<String> names = List.copyOf(coverage.unknownCalls().keySet());
            sentences.add("Some system calls are unknown and were not judged: "
                    + String.join(", ", names.subList(0, Math.min(NAMED_CALLS, names.size())))
                    + (names.size() > NAMED_CALLS ? " and " + (names.size() - NAMED_CALLS) + " more." : "."));
        }
        if (coverage.unreadableLines() > 0) {
            sentences.add(coverage.unreadableLines() + " of the trace's lines could not be read.");
        }
        if (profile.behaviors().stream().anyMatch(behavior -> behavior.traits().contains("cut"))) {
            sentences.add("The tracer cut some strings short. A behavior with one always counts as added.");
        }
        return List.copyOf(sentences);
    }

    private static String cause(Capture capture) {
        if (!capture.outcomeDetail().isEmpty()) {
            return capture.outcomeDetail();
        }
        return capture.outcome() == RunOutcome.COMPLETED
                ? "the trace does not cover the whole run"
                : capture.outcome().id().replace('-', ' ');
    }

    private static String sentence(String text) {
        return text.endsWith(".") ? text : text + ".";
    }

    private static List<String> general(Profile profile) {
        Capture capture = profile.capture();
        if (capture.provenance() == Provenance.STATIC) {
            return List.of("Nothing was run: only manifests and tarballs were inspected, so no behavior was observed.");
        }
        if (capture.provenance() == Provenance.EXTERNAL_UNVERIFIED) {
            return List.of("The trace was supplied: nothing attests how it was made, what ran or that it is whole.");
        }
        List<String> sentences = new ArrayList<>();
        if (Traces.isUndivided(profile)) {
            sentences.add("An earlier program made this capture without steps, so all of it counts as the subject's.");
        }
        if (capture.lacksEntryPoint()) {
            return sentences;
        }
        if (capture.steps().stream().anyMatch(StepRecord::observed)) {
            sentences.add(
                    capture.network().equals("sinkhole")
                            ? "The sinkhole gave inert answers, so what follows a real download was not observed."
                            : "The sandbox was offline, so what follows a download was not observed.");
            sentences.add("Reads of environment variables are seen only in Node, where package code can hide them.");
            boolean posed = PhaseDefinition.exercisesCode(capture.phase());
            sentences.add(
                    posed
                            ? "Code that waits for one victim, or for a machine that no persona resembles, does not show."
                            : "Code that waits for another system, date or victim does not show in one run.");
        }
        PhaseDefinition.find(capture.phase()).ifPresent(phase -> sentences.add(phase.scope()));
        return sentences;
    }
}
