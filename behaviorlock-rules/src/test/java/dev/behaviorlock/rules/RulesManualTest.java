package dev.behaviorlock.rules;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** Holds the generated parts of {@code docs/rules.md} to the rule data. */
class RulesManualTest {
    private static final Path MANUAL = Path.of("../docs/rules.md");
    private static final int WIDTH = 120;

    @Test
    void theManualHasTheCurrentTableAndLists() throws IOException {
        String manual = Files.readString(MANUAL);
        String current = replace(replace(manual, "table", table()), "lists", lists());
        if (Boolean.getBoolean("docs.update")) {
            Files.writeString(MANUAL, current);
        }

        assertEquals(current, Files.readString(MANUAL), "run this test with -Ddocs.update=true to write docs/rules.md");
    }

    private static String replace(String manual, String name, String text) {
        String marker = "<!-- generated: " + name + " -->\n";
        assertTrue(manual.contains(marker), marker);
        int start = manual.indexOf(marker) + marker.length();
        return manual.substring(0, start) + text + manual.substring(manual.indexOf("<!-- end -->", start));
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

    private static String lists() {
        StringBuilder lists = new StringBuilder();
        for (Rule rule : Rules.standard().all()) {
            if (!rule.patterns().isEmpty()) {
                lists.append("\n### ")
                        .append(rule.id())
                        .append(": ")
                        .append(rule.description())
                        .append("\n\n```text");
                int room = 0;
                for (String pattern : rule.patterns()) {
                    boolean fits = pattern.length() + 2 <= room;
                    lists.append(fits ? "  " : "\n").append(pattern);
                    room = (fits ? room - 2 : WIDTH) - pattern.length();
                }
                lists.append("\n```\n");
            }
        }
        return lists.toString();
    }
}
