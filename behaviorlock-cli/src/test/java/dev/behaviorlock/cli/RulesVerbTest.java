package dev.behaviorlock.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.behaviorlock.rules.Rules;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RulesVerbTest {
    @TempDir
    Path home;

    @Test
    void theTableHasALineForEachRuleInBothFormats() {
        int count = Rules.standard().all().size();

        assertEquals(
                count,
                Invocation.run(home, "rules")
                        .exits(0)
                        .prints("BL705  critical")
                        .out()
                        .lines()
                        .count());
        assertEquals(
                count,
                Invocation.run(home, "rules", "--format", "json")
                        .exits(0)
                        .json()
                        .items()
                        .size());
    }

    @Test
    void oneRuleIsShownWithItsListAsThePolicyExtendsIt() throws IOException {
        Path policy =
                Files.writeString(home.resolve("policy.json"), "{\"locations\": {\"credentials\": [\"~/.acme\"]}}");

        Invocation rule = Invocation.run(home, "rules", "bl100", "--policy", policy)
                .exits(0)
                .prints("~/.npmrc", "~/.acme", "T1552");

        assertFalse(rule.out().contains("BL101"));
    }

    @Test
    void anUnknownRuleOrFormatIsRefused() {
        Invocation.run(home, "rules", "BL100", "BL999").refuses("no rule 'BL999'");
        Invocation.run(home, "rules", "--format", "sarif").refuses("choose text or json");
    }
}
