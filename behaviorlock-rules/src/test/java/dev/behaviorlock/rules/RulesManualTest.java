package dev.behaviorlock.rules;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** Holds the generated table of {@code docs/rules.md} to the rule data. */
class RulesManualTest {
    private static final Path MANUAL = Path.of("../docs/rules.md");

    @Test
    void theManualHasTheCurrentTable() throws IOException {
        String manual = Files.readString(MANUAL);
        String current = withTable(manual);
        if (Boolean.getBoolean("docs.update")) {
            Files.writeString(MANUAL, current);
        }

        assertTrue(
                current.equals(Files.readString(MANUAL)),
                "docs/rules.md is out of date: run this test with -Ddocs.update=true");
    }

    private static String withTable(String manual) {
        String marker = "<!-- generated: table -->\n";
        assertTrue(manual.contains(marker), marker);
        int start = manual.indexOf(marker) + marker.length();
        return manual.substring(0, start) + table() + manual.substring(manual.indexOf("<!-- end -->", start));
    }

    private static String table() {
        StringBuilder table = new StringBuilder("| Id | Level | Newly observed | ATT&CK |\n|---|---|---|---|\n");
        for (Rule rule : Rules.standard().all()) {
            String text = rule.description() + (rule.details().isEmpty() ? "" : ". " + rule.details());
            table.append(String.join(
                            " | ", "| " + rule.id(), rule.level().id(), text, String.join(", ", rule.techniques())))
                    .append(" |\n");
        }
        return table.toString();
    }
}
