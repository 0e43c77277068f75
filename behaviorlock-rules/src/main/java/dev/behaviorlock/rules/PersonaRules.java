package dev.behaviorlock.rules;

import dev.behaviorlock.api.phase.CodeBehaviors;
import dev.behaviorlock.api.report.ReviewLevel;
import java.util.List;

/** The standard rules on what requests name, on the tools of MCP servers and on a page's wallet. */
final class PersonaRules {
    private PersonaRules() {}

    static List<Rule.Builder> table() {
        return List.of(
                StandardRules.rule("BL207", ReviewLevel.MEDIUM, "A request names a new address", "T1020")
                        .details(
                                "An e-mail address, a URL or a wallet's address, other than our own arguments and decoys.")
                        .when(act -> act.is(CodeBehaviors.MENTION)),
                StandardRules.rule("BL802", ReviewLevel.MEDIUM, "An MCP tool was added")
                        .details("A server's instructions count as a tool named `(instructions)`.")
                        .when(McpToolChanges::isAdded),
                StandardRules.rule("BL803", ReviewLevel.MEDIUM, "An MCP tool is described differently")
                        .details("In its description, its schema or anything else that a model is told of it.")
                        .when(McpToolChanges::isRedefined),
                StandardRules.rule("BL804", ReviewLevel.MEDIUM, "An MCP tool was removed")
                        .details("Also when the server no longer starts.")
                        .when(McpToolChanges::isRemoved),
                StandardRules.rule("BL805", ReviewLevel.HIGH, "A wallet was asked to connect, sign or pay", "T1657")
                        .details(
                                "Copying a wallet's address to the clipboard counts. It is medium to connect, and to sign"
                                        + " where the old version did too, unless the package chose an address.")
                        .graded(PersonaRules::levelOfWalletUse)
                        .when(act -> act.is(CodeBehaviors.WALLET)));
    }

    private static ReviewLevel levelOfWalletUse(JudgedAct act) {
        boolean usual = act.does("connect")
                || (act.does("sign")
                        && act.run().before().filter(before -> !before.has(act.id())).stream()
                                .flatMap(before -> before.acts().stream())
                                .anyMatch(old -> old.is(CodeBehaviors.WALLET) && !old.does("connect")));
        return usual ? ReviewLevel.MEDIUM : ReviewLevel.HIGH;
    }
}
