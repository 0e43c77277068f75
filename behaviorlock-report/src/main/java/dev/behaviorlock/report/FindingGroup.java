package dev.behaviorlock.report;

import dev.behaviorlock.api.phase.ExerciseStep;
import dev.behaviorlock.api.phase.PhaseDefinition;
import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.profile.BehaviorType;
import dev.behaviorlock.api.report.Report;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * The findings of one owner's script.
 *
 * @param runs its findings, in one list for each rule and in the order of the trace
 */
record FindingGroup(Phrase heading, List<List<ReportedFinding>> runs) {
    /** Groups the entries in the order in which they come. */
    static List<FindingGroup> of(List<ReportedFinding> entries, Report report) {
        boolean severalPhases = ReportOverview.phases(report).size() > 1;
        return grouped(entries, entry -> heading(entry, severalPhases)).stream()
                .map(members -> new FindingGroup(heading(members.get(0), severalPhases), byRule(members)))
                .toList();
    }

    static Collection<List<ReportedFinding>> grouped(List<ReportedFinding> all, Function<ReportedFinding, Object> key) {
        Map<Object, List<ReportedFinding>> groups = new LinkedHashMap<>();
        for (ReportedFinding entry : all) {
            groups.computeIfAbsent(key.apply(entry), absent -> new ArrayList<>())
                    .add(entry);
        }
        return groups.values();
    }

    /** Returns the findings in one list for each rule, the highest first. */
    static List<List<ReportedFinding>> byRule(List<ReportedFinding> entries) {
        return causesFirst(grouped(entries, entry -> List.of(entry.finding().ruleId(), entry.level())));
    }

    /** The script that appeared explains the acts of the same level that follow it. */
    private static List<List<ReportedFinding>> causesFirst(Collection<List<ReportedFinding>> runs) {
        List<List<ReportedFinding>> sorted = new ArrayList<>(runs);
        sorted.forEach(run -> run.sort(Comparator.comparingLong(ReportedFinding::line)));
        sorted.sort(
                Comparator.comparing((List<ReportedFinding> run) -> run.get(0).level())
                        .reversed()
                        .thenComparing(run -> !run.get(0).behavior().type().equals(BehaviorType.PACKAGE_SCRIPT)));
        return sorted;
    }

    /** Returns a finding's owner, with the script and the phase in which it acted. */
    static Phrase heading(ReportedFinding entry, boolean severalPhases) {
        List<Phrase> parts = new ArrayList<>();
        Behavior behavior = entry.behavior();
        ExerciseStep step = ExerciseStep.parse(behavior.script());
        if (step.isDriven() && PhaseDefinition.exercisesCode(entry.finding().phase())) {
            occasion(step).ifPresent(parts::add);
            if (!step.persona().isEmpty()) {
                parts.add(Phrase.of("as {}", step.persona()));
            }
        } else if (!behavior.script().isEmpty()) {
            parts.add(Phrase.quote(behavior.script()));
        } else if (behavior.type().equals(BehaviorType.PACKAGE_SCRIPT)) {
            parts.add(Phrase.quote(behavior.operation()));
        }
        if (severalPhases) {
            parts.add(Phrase.of("{} phase", entry.finding().phase()));
        }
        if (entry.ownerIsNewDependency()) {
            parts.add(Phrase.of("new dependency"));
        }
        return Phrase.quote(entry.owner()).noting(Phrase.join(", ", parts));
    }

    /** The chief step is named like its phase, and so needs no word of its own. */
    private static Optional<Phrase> occasion(ExerciseStep step) {
        return switch (step.task()) {
            case ExerciseStep.LOAD -> Optional.of(Phrase.of("when loaded"));
            case ExerciseStep.CALL -> Optional.of(Phrase.of("when called"));
            case ExerciseStep.COMMAND -> Optional.of(Phrase.of("when its command is run"));
            case ExerciseStep.ADDITIONS -> Optional.of(Phrase.of("through a new export or subcommand"));
            case ExerciseStep.UNREACHED -> Optional.of(Phrase.of("in a file that no entry point reaches"));
            default -> Optional.empty();
        };
    }
}
