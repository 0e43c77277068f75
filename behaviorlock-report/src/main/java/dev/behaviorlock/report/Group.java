package dev.behaviorlock.report;

import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.profile.BehaviorType;
import dev.behaviorlock.api.report.Report;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The findings of one owner's script.
 *
 * @param runs its findings, in one list for each rule and in the order of the trace
 */
record Group(String owner, String context, List<List<ReportedFinding>> runs) {
    /** Groups the entries in the order in which they come. */
    static List<Group> of(List<ReportedFinding> entries, Report report) {
        boolean severalPhases = Overview.phases(report).size() > 1;
        Map<List<String>, Map<List<Object>, List<ReportedFinding>>> groups = new LinkedHashMap<>();
        for (ReportedFinding entry : entries) {
            groups.computeIfAbsent(List.of(entry.owner(), context(entry, severalPhases)), key -> new LinkedHashMap<>())
                    .computeIfAbsent(List.of(entry.finding().ruleId(), entry.level()), key -> new ArrayList<>())
                    .add(entry);
        }
        List<Group> result = new ArrayList<>();
        groups.forEach((key, runs) -> result.add(new Group(key.get(0), key.get(1), causesFirst(runs.values()))));
        return result;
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

    static String context(ReportedFinding entry, boolean severalPhases) {
        List<String> parts = new ArrayList<>();
        Behavior behavior = entry.behavior();
        if (!behavior.script().isEmpty()) {
            parts.add(behavior.script());
        } else if (behavior.type().equals(BehaviorType.PACKAGE_SCRIPT)) {
            parts.add(behavior.operation());
        }
        if (severalPhases) {
            parts.add(entry.finding().phase().id() + " phase");
        }
        if (entry.ownerIsNewDependency()) {
            parts.add("new dependency");
        }
        return String.join(", ", parts);
    }
}
