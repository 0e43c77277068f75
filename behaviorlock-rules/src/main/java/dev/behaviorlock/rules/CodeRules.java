package dev.behaviorlock.rules;

import dev.behaviorlock.api.phase.CodeBehaviors;
import dev.behaviorlock.api.report.ReviewLevel;
import java.util.List;
import java.util.stream.Stream;

/** The standard rules on what the code diff and the driver report. */
final class CodeRules {
    private CodeRules() {}

    static List<Rule.Builder> table() {
        return Stream.concat(ofCode().stream(), PersonaRules.table().stream()).toList();
    }

    private static List<Rule.Builder> ofCode() {
        return List.of(
                StandardRules.rule("BL310", ReviewLevel.HIGH, "Text was run as code", "T1027")
                        .details(
                                "Through `eval`, `Function`, `vm` or `_compile`. It is medium unless the text came from the network.")
                        .graded(act ->
                                act.target().equals(CodeBehaviors.DOWNLOADED) ? ReviewLevel.HIGH : ReviewLevel.MEDIUM)
                        .when(act -> act.is(CodeBehaviors.EVALUATE)),
                StandardRules.rule(
                                "BL410",
                                ReviewLevel.HIGH,
                                "A sensitive function of the runtime was replaced",
                                "T1056.004")
                        .details("One that handles the network, processes, keys, storage, the clipboard or a wallet.")
                        .when(act -> act.is(CodeBehaviors.REPLACE)),
                StandardRules.rule("BL800", ReviewLevel.HIGH, "Changed code that did not run has a new capability")
                        .details(
                                "It is medium unless a new host or encoded text stands beside code that connects, starts a program or evaluates text.")
                        .graded(act -> act.has(CodeBehaviors.AIMED) ? ReviewLevel.HIGH : ReviewLevel.MEDIUM)
                        .when(act -> act.is(CodeBehaviors.DORMANT)),
                StandardRules.rule("BL801", ReviewLevel.MEDIUM, "Code appeared that cannot be read", "T1027")
                        .details(
                                "A native binary or WebAssembly file where the old version had none, or obfuscated JavaScript.")
                        .when(act -> act.is(CodeBehaviors.OPAQUE)));
    }
}
