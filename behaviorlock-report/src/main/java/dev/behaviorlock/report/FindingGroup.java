package dev.behaviorlock.report;

import static dev.behaviorlock.report.FindingWording.isScript;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.behaviorlock.api.phase.ExerciseStep;
import dev.behaviorlock.api.phase.PhaseDefinition;
import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.report.Report;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * The findings of one owner's script.
 *
 * @param runs its findings, in one list for each rule and in the order of the trace
 */
record FindingGroup(Phrase heading, List<List<ReportedFinding>> runs) {
    /** The chief step is named like its phase, and so needs no words of its own. */
    private static final Map<String, String> OCCASIONS = Map.of(
            ExerciseStep.LOAD, "when loaded",
            ExerciseStep.CALL, "when called",
            ExerciseStep.COMMAND, "when its command is run",
            ExerciseStep.ADDITIONS, "through a new export or subcommand",
            ExerciseStep.UNREACHED, "in a file that no entry point reaches");

    /** Groups the entries in the order in which they come. */
    static List<FindingGroup> of(List<ReportedFinding> entries, Report report) {
        boolean severalPhases = ReportOverview.phases(report).size() > 1;
        return grouped(entries, entry -> heading(entry, severalPhases)).stream()
                .map(members -> new FindingGroup(heading(members.get(0), severalPhases), byRule(members)))
                .toList();
    }

    static Collection<List<ReportedFinding>> grouped(List<ReportedFinding> all, Function<ReportedFinding, Object> key) {
        return all.stream()
                .collect(groupingBy(key, LinkedHashMap::new, toList()))
                .values();
    }

    /** Returns the findings in one list for each rule, the highest first. A script comes before the acts that it explains. */
    static List<List<ReportedFinding>> byRule(List<ReportedFinding> entries) {
        Comparator<List<ReportedFinding>> byLevel =
                Comparator.comparing(run -> run.get(0).level());
        return grouped(entries, entry -> List.of(entry.finding().ruleId(), entry.level())).stream()
                .map(run -> run.stream()
                        .sorted(Comparator.comparingLong(ReportedFinding::line))
                        .toList())
                .sorted(byLevel.reversed()
                        .thenComparing(run -> !isScript(run.get(0).behavior())))
                .toList();
    }

    /** Returns a finding's owner, with the script and the phase in which it acted. */
    static Phrase heading(ReportedFinding entry, boolean severalPhases) {
        List<Phrase> parts = new ArrayList<>();
        Behavior behavior = entry.behavior();
        ExerciseStep step = ExerciseStep.parse(behavior.script());
        if (step.isDriven() && PhaseDefinition.exercisesCode(entry.finding().phase())) {
            parts.add(Phrase.of(OCCASIONS.getOrDefault(step.task(), "")));
            if (!step.persona().isEmpty()) {
                parts.add(Phrase.of("as {}", step.persona()));
            }
        } else if (!behavior.script().isEmpty()) {
            parts.add(Phrase.quote(behavior.script()));
        } else if (isScript(behavior)) {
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
}
