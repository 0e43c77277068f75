package dev.behaviorlock.npm.approve;

import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.profile.StepRecord;
import dev.behaviorlock.api.report.Finding;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.api.text.Printable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;

/** Says in one line what an install script did, the most pressing first. */
final class ScriptSummary {
    private static final int NAMED = 3;

    /** @param findings those of the script's package, highest level first */
    static String of(List<Finding> findings, List<StepRecord> steps) {
        Map<String, Set<String>> acts = new LinkedHashMap<>();
        for (Finding finding : findings) {
            if (finding.reviewLevel().reaches(ReviewLevel.MEDIUM)) {
                describe(
                        finding,
                        (verb, object) -> acts.computeIfAbsent(verb, key -> new LinkedHashSet<>())
                                .add(object));
            }
        }
        List<String> clauses = new ArrayList<>();
        acts.forEach((verb, objects) -> clauses.add((verb + " " + Printable.some(objects, NAMED)).strip()));
        if (clauses.isEmpty()) {
            clauses.add("touches no secret, host or other program, and writes nothing");
        }
        if (!steps.stream().allMatch(ScriptSummary::succeeded)) {
            clauses.add("then fails in the sandbox, so what would follow was not seen");
        }
        return String.join("; ", clauses);
    }

    static boolean succeeded(StepRecord step) {
        return step.exitCode().equals(Optional.of(0));
    }

    private static void describe(Finding finding, BiConsumer<String, String> say) {
        Behavior behavior = finding.behavior();
        String target = behavior.target().replace("$HOME/", "~/");
        switch (finding.ruleId().id()) {
            case "BL100" -> say.accept("touches the credentials in", target);
            case "BL101" -> say.accept("reads the secret", target);
            case "BL103" -> say.accept("passes on a secret", "");
            case "BL200", "BL201", "BL202", "BL206" -> say.accept("contacts", target);
            case "BL300", "BL301", "BL305" -> {
                String program = target.substring(target.lastIndexOf('/') + 1);
                // Nearly every script is a Node program, and its command says so.
                if (target.startsWith("$") || !program.equals("node")) {
                    say.accept(behavior.outcome().equals("success") ? "starts" : "looks for", program);
                }
            }
            case "BL400", "BL403", "BL404", "BL405" -> say.accept("writes", target);
            case "BL401" -> say.accept("writes in its own, temporary or cache directories", "");
            case "BL102" -> say.accept("lists the environment", "");
            case "BL402" -> {
                boolean others = finding.reviewLevel().reaches(ReviewLevel.HIGH);
                say.accept(others ? "deletes" : "deletes files or changes their permissions", others ? target : "");
            }
            case "BL700" -> {}
            default ->
                say.accept(
                        finding.reason().substring(0, 1).toLowerCase(Locale.ROOT)
                                + finding.reason().substring(1),
                        "");
        }
    }
}
