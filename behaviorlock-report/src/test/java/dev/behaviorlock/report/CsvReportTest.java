package dev.behaviorlock.report;

import static dev.behaviorlock.report.Samples.adding;
import static dev.behaviorlock.report.Samples.read;
import static dev.behaviorlock.report.Samples.review;
import static dev.behaviorlock.report.Samples.write;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.report.Report;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CsvReportTest {
    private static final Pattern CELL = Pattern.compile("\\G(?:\"((?:[^\"]|\"\")*+)\"|([^,\"]*+)),");

    @Test
    void eachFindingIsARow() {
        List<Map<String, String>> rows = table(LargeReview.report());

        assertEquals(LargeReview.report().added().size(), rows.size());
        Map.of(
                        "candidate",
                        "ledger-kit@1.1.0",
                        "rule",
                        "BL100",
                        "target",
                        "$HOME/.npmrc",
                        "source_line",
                        "12",
                        "source_text",
                        LargeReview.SOURCE.text().strip(),
                        "standing",
                        "open",
                        "report_complete",
                        "true")
                .forEach((column, value) -> assertEquals(value, rows.get(0).get(column)));
        assertTrue(rows.stream().anyMatch(row -> row.get("standing").equals("accepted by this change")));
    }

    @Test
    void whatCouldNotBeObservedHasARowToo() {
        Map<String, String> first = table(review()).get(0);

        assertEquals(
                List.of("incomplete", "lost@1.1.0", "wrong digest", "false"),
                Stream.of("level", "candidate", "reason", "report_complete")
                        .map(first::get)
                        .toList());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            =1+1        | '=1+1
            ` =1+1`     | ' =1+1
            @scope/name | '@scope/name
            -2+3        | '-2+3
            +1          | '+1
            \uff1d1+1   | '\uff1d1+1
            1.10        | '1.10
            $5          | '$5
            MARCH1      | 'MARCH1
            true        | 'true
            'a          | ''a
            a;=1+1      | a\\x3b=1+1
            a","=1      | a","=1
            /etc/hosts  | /etc/hosts
            """)
    void packageTextStaysTextInASpreadsheet(String text, String cell) {
        assertEquals(cell, table(adding(read(text))).get(0).get("target"));
    }

    private static List<Map<String, String>> table(Report report) {
        List<List<String>> lines = write(ReportFormat.CSV, report)
                .lines()
                .map(line -> CELL.matcher(line + ",")
                        .results()
                        .map(cell -> cell.group(1) == null
                                ? cell.group(2)
                                : cell.group(1).replace("\"\"", "\""))
                        .toList())
                .toList();
        List<String> names = lines.get(0);
        lines.forEach(cells -> assertEquals(names.size(), cells.size()));
        return lines.stream()
                .skip(1)
                .map(cells ->
                        IntStream.range(0, names.size()).boxed().collect(Collectors.toMap(names::get, cells::get)))
                .toList();
    }
}
