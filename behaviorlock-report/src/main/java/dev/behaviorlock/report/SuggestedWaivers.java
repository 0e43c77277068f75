package dev.behaviorlock.report;

import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.profile.BehaviorType;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * The entries for a policy's {@code waivers} that excuse some findings, and no target that was not seen.
 *
 * @param entries a JSON object for each target
 * @param leftOut how many findings have no entry, because no pattern of a readable length matches just their targets
 */
record SuggestedWaivers(List<String> entries, int leftOut) {
    private static final int LONGEST_TARGET = 300;
    private static final int DAYS_VALID = 90;

    static SuggestedWaivers of(List<ReportedFinding> findings) {
        Set<String> entries = new LinkedHashSet<>();
        int leftOut = 0;
        LocalDate expires = LocalDate.now(ZoneOffset.UTC).plusDays(DAYS_VALID);
        for (ReportedFinding entry :
                FindingGroup.byRule(findings).stream().flatMap(List::stream).toList()) {
            Behavior behavior = entry.behavior();
            // A secret is waived by its own name. Any other target is folded, and so holds for the next run too.
            List<String> targets = FindingWording.isSecret(entry.finding())
                    ? FindingWording.targets(behavior)
                    : List.of(behavior.target());
            if (!targets.stream().allMatch(target -> matchesOnlyItself(target, behavior.type()))) {
                leftOut++;
                continue;
            }
            for (String target : targets) {
                entries.add(
                        "{\"package\": %s, \"rule\": \"%s\", \"target\": %s, \"reason\": \"WHY\", \"expires\": \"%s\"}"
                                .formatted(
                                        LogSafeJson.string(behavior.owner()),
                                        entry.finding().ruleId(),
                                        LogSafeJson.string(target),
                                        expires));
            }
        }
        return new SuggestedWaivers(List.copyOf(entries), leftOut);
    }

    /** A package can put a star into a path or a command, and a waiver would take it for a wildcard. */
    private static boolean matchesOnlyItself(String target, BehaviorType type) {
        boolean isPattern = target.contains("*") || target.startsWith("~/");
        // Every listing of the environment has the target "*", so there that pattern stands for nothing more.
        return target.length() <= LONGEST_TARGET && (!isPattern || type.equals(BehaviorType.ENVIRONMENT_LIST));
    }

    /** Says what the entries do not excuse. */
    Phrase caveat() {
        return Phrase.of(
                "No waiver is suggested for {} whose target is very long or would be read as a wildcard pattern.",
                Phrase.count(leftOut, "finding"));
    }
}
