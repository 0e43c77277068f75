package dev.behaviorlock.rules;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import dev.behaviorlock.api.isolation.RunOutcome;
import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.profile.BehaviorType;
import dev.behaviorlock.api.profile.EvidenceRef;
import dev.behaviorlock.api.profile.InstalledPackage;
import dev.behaviorlock.api.profile.Occurrence;
import dev.behaviorlock.api.profile.Profile;
import dev.behaviorlock.api.profile.Signal;
import dev.behaviorlock.api.profile.StepRecord;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Makes the behaviors that exist only between two captures: a step that began to fail, a version with other bytes. */
final class CaptureChanges {
    static List<Behavior> between(Profile baseline, Profile candidate, UnaryOperator<String> renamed) {
        Set<Behavior> changes = new LinkedHashSet<>();
        for (StepRecord step : candidate.capture().steps()) {
            if (!step.observed() || wasHindered(candidate) || !succeededBefore(baseline, step, renamed)) {
                continue;
            }
            if (!candidate.capture().lacksEntryPoint()) {
                failure(candidate, step).ifPresent(how -> changes.add(outcome(candidate, step, how)));
            } else if (earlier(baseline, step, renamed).stream().noneMatch(StepRecord::idle)) {
                changes.add(outcome(candidate, step, "no entry point"));
            }
        }
        if (candidate.isComplete()) {
            changes.addAll(McpToolChanges.removals(baseline, candidate));
        }
        Map<List<String>, List<String>> known = baseline.capture().packages().stream()
                .filter(CaptureChanges::isPublished)
                .collect(groupingBy(
                        CaptureChanges::release, mapping(old -> old.integrity().orElseThrow(), toList())));
        for (InstalledPackage now : candidate.capture().packages()) {
            List<String> before = known.get(release(now));
            String integrity = now.integrity().orElse("");
            if (before != null && isPublished(now) && before.stream().allMatch(old -> contradicts(old, integrity))) {
                changes.add(content(now, before.get(0), integrity));
            }
        }
        return List.copyOf(changes);
    }

    /** Returns how a step failed. One that was killed because the whole run was stopped did not fail by itself. */
    static Optional<String> failure(Profile profile, StepRecord step) {
        if (profile.capture().lacksEntryPoint()) {
            return Optional.empty();
        }
        if (step.signal().isPresent()) {
            return profile.capture().outcome() == RunOutcome.COMPLETED ? step.signal() : Optional.empty();
        }
        return step.exitCode().filter(code -> code != 0).map(code -> "exit " + code);
    }

    /** A limit or a signal from outside makes a step fail through no change of its own. A time-out only ends it. */
    private static boolean wasHindered(Profile candidate) {
        return !candidate.isComplete() && candidate.capture().outcome() != RunOutcome.TIMED_OUT;
    }

    private static List<StepRecord> earlier(Profile baseline, StepRecord step, UnaryOperator<String> renamed) {
        return baseline.capture().steps().stream()
                .filter(old -> old.observed() && renamed.apply(old.owner()).equals(step.owner()))
                .filter(old -> old.script().equals(step.script()))
                .toList();
    }

    private static boolean succeededBefore(Profile baseline, StepRecord step, UnaryOperator<String> renamed) {
        List<StepRecord> earlier = earlier(baseline, step, renamed);
        if (earlier.stream().anyMatch(StepRecord::idle)) {
            // It left the loading to another step, which says how that went.
            earlier = baseline.capture().steps().stream()
                    .filter(StepRecord::observed)
                    .toList();
        }
        return !earlier.isEmpty()
                && !baseline.capture().lacksEntryPoint()
                && earlier.stream().allMatch(old -> old.exitCode().equals(Optional.of(0)));
    }

    private static Behavior outcome(Profile candidate, StepRecord step, String how) {
        EvidenceRef start = candidate.behaviors().stream()
                .filter(behavior -> behavior.type().equals(BehaviorType.PACKAGE_SCRIPT)
                        && behavior.owner().equals(step.owner())
                        && behavior.operation().equals(step.script()))
                .flatMap(behavior -> behavior.evidence().stream())
                .findFirst()
                .orElse(null);
        return Behavior.builder()
                .owner(step.owner())
                .script(step.script())
                .type(BehaviorType.PACKAGE_OUTCOME)
                .operation("fail")
                .target(step.script())
                .arguments(List.of(how))
                .outcome("failed")
                .occurrences(List.of(Occurrence.builder()
                        .target(step.script())
                        .evidence(start)
                        .build()))
                .build();
    }

    private static Behavior content(InstalledPackage installed, String old, String now) {
        return Behavior.builder()
                .owner(installed.name())
                .type(BehaviorType.PACKAGE_CONTENT)
                .operation("differ")
                .target(installed.name() + "@" + installed.version())
                .arguments(List.of(old, now))
                .signal(Signal.DECLARED)
                .build();
    }

    private static List<String> release(InstalledPackage installed) {
        return List.of(installed.name(), installed.version());
    }

    private static boolean isPublished(InstalledPackage installed) {
        return !installed.origin().equals("directory") && installed.integrity().isPresent();
    }

    /** Hashes of different algorithms say nothing about each other. */
    private static boolean contradicts(String old, String now) {
        return Stream.of(now.split(" ", -1)).anyMatch(hash -> {
            String algorithm = hash.substring(0, hash.indexOf('-') + 1);
            List<String> before = Stream.of(old.split(" ", -1))
                    .filter(other -> other.startsWith(algorithm))
                    .toList();
            return !algorithm.isEmpty() && !before.isEmpty() && !before.contains(hash);
        });
    }
}
