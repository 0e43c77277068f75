package dev.behaviorlock.quarantine.builtin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.common.json.JsonException;
import dev.behaviorlock.common.json.JsonValue;
import dev.behaviorlock.quarantine.fixture.Refusals;
import dev.behaviorlock.quarantine.operation.Outcome;
import dev.behaviorlock.quarantine.operation.Reason;
import dev.behaviorlock.quarantine.operation.Status;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class TableStatsTest {
    private static final String PLAIN =
            "name,price,count,day\nZo\u00eb \u20ac,1234.5,3,2024-01-31\nAnn,-0.5,,2024-02-01\nBo,2,1200,2024-03-02\n";
    private static final String GERMAN =
            "name;price;count;day\nZo\u00eb \u20ac;1.234,50;3;31.01.2024\nAnn, B.;-0,5;;01.02.2024\nBo;2;1.200;02.03.2024\n";
    private static final String COLUMNS = """
            [{"name": "name", "type": "text", "values": 3, "empty": 0},
             {"name": "price", "type": "number", "values": 3, "empty": 0, "min": -0.5, "max": 1234.5, "sum": 1236,
              "mean": 412, "median": 2, "standardDeviation": 712.306991401881},
             {"name": "count", "type": "integer", "values": 2, "empty": 1, "min": 3, "max": 1200, "sum": 1203,
              "mean": 601.5, "median": 601.5, "standardDeviation": 846.406817080297},
             {"name": "day", "type": "date", "values": 3, "empty": 0}]""";

    @TempDir
    Path temp;

    private Outcome stats(byte[] table, Map<String, String> options) {
        return HostNode.run(new TableStats(), temp, Map.of("input", table), options);
    }

    private static String canonical(Object json) {
        return new String(Json.canonical(json), UTF_8);
    }

    private static JsonValue column(Outcome outcome, int index) {
        return Json.read(Json.write(outcome.details()), "details")
                .get("columns")
                .items()
                .get(index);
    }

    static Stream<Arguments> savedForms() {
        return Stream.of(
                Arguments.of(PLAIN, "UTF-8", ""),
                Arguments.of("\uFEFF" + PLAIN.replace("\n", "\r\n").strip(), "UTF-8", ""),
                Arguments.of(PLAIN.replace("\n", "\r").replace(",", " , "), "UTF-8", ""),
                Arguments.of("\uFEFF" + PLAIN.replace(',', '\t'), "UTF-16LE", ""),
                Arguments.of(PLAIN.replace(',', '|'), "UTF-16BE", ""),
                Arguments.of(GERMAN, "windows-1252", ""),
                Arguments.of(PLAIN.replace(",3,", ", \"3\" ,").replace("Bo,", "\uFEFF\"B,o\","), "UTF-8", ""),
                Arguments.of("sep=;\n" + GERMAN.replace(";1.2", ";1\u00a02").replace("-0,5", "\u22120,5"), "UTF-8", ""),
                Arguments.of("Prices, 2024;;;\nExported:;01.04.2024;;\n;;;\n" + GERMAN, "UTF-8", "line-skipped"),
                Arguments.of("# it's \"a, b\n" + PLAIN + "\nSource: the shop\n", "UTF-8", "line-skipped"),
                Arguments.of(PLAIN + "Total,1236,1203,\n", "UTF-8", "line-skipped"),
                Arguments.of(PLAIN.replace("day\n", "day\n,EUR,pcs,\n"), "UTF-8", "line-skipped"),
                Arguments.of(PLAIN.replace("day\n", "day\n,kg,,\n"), "UTF-8", "line-skipped"),
                Arguments.of(PLAIN.replace("day\n", "day\n,-,-,\n"), "UTF-8", "line-skipped"),
                Arguments.of(PLAIN.replace("day\n", "day\n-,-,pcs,-\n"), "UTF-8", "line-skipped"),
                Arguments.of(PLAIN.replace("Bo,", "name,price,count,day\nBo,"), "UTF-8", "line-skipped"),
                Arguments.of(
                        "```csv\n" + PLAIN.replace("1200", "\uff11\uff12\uff10\uff10") + "```\n",
                        "UTF-8",
                        "line-skipped"),
                Arguments.of(PLAIN.replace("\n", ",,\n\n").replace("-0.5,,", "(0.5),N/A,"), "UTF-8", ""),
                Arguments.of(
                        PLAIN.replace("Ann", "\"A \"\"n\"\",\nn\"")
                                .replace("1200", "\"1,200\"")
                                .replace("1234.5", "1.2345E3"),
                        "UTF-8",
                        ""));
    }

    @ParameterizedTest
    @MethodSource("savedForms")
    void everyFormGivesTheSameColumns(String table, String charset, String notice) {
        byte[] bytes = table.getBytes(Charset.forName(charset));
        if (!charset.equals("UTF-8")) {
            String message = Refusals.refused("table-malformed", () -> stats(bytes, Map.of()))
                    .message();
            assertTrue(message.contains("not text in utf-8") && message.contains("option encoding"), message);
        }
        Outcome outcome = stats(bytes, charset.equals("UTF-8") ? Map.of() : Map.of("encoding", charset));

        assertEquals(
                canonical(Json.read(COLUMNS.getBytes(UTF_8), "expected")),
                canonical(outcome.details().get("columns")));
        assertEquals(3L, outcome.details().get("rows"));
        assertEquals(
                notice, outcome.reasons().stream().map(Reason::code).distinct().collect(Collectors.joining()));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '!',
            quoteCharacter = '`',
            value = {
                "a;b/1.234;x/2;y ! table-ambiguous ! '1.234' on line 2 ! decimal=comma ! 1236",
                "a,b/\"1,234\",x/2,y ! table-ambiguous ! is 1234 or 1.234 ! decimal=point ! 1236",
                "a;b,c/1;x,y ! table-ambiguous ! semicolon and comma ! delimiter=semicolon ! 1",
                "a/1,5/2,5 ! table-ambiguous ! decimal comma ! delimiter=none ! 4",
                "1,x/2,y ! table-ambiguous ! header or data ! header=none ! 3",
                "a,b/1,5,x/2,5,y ! table-ambiguous ! line 1 has 2 ! header=2 ! 2",
                "a;b/1.5;x/2,5;y ! table-ambiguous ! '2,5' on line 3 !!",
                "a,b/1,x/2,y/3,z,z ! table-malformed ! line 4 has 3 cells !!",
                "a,b/1,x/2,\"y/3,z ! table-malformed ! line 3 opens a quote !!",
                "a,b/1,\"x\"y\" ! table-malformed ! line 2 !!",
                "PK\3\4x\0x ! table-malformed ! workbook !!",
                "/,,/ ! table-malformed ! no rows !!"
            })
    void refusesWithTheCauseAndObeysTheRemedy(String rows, String code, String cause, String option, String sum) {
        byte[] table = rows.replace('/', '\n').getBytes(UTF_8);
        String message = Refusals.refused(code, () -> stats(table, Map.of())).message();
        assertTrue(message.contains(cause), message);
        if (option != null) {
            String[] setting = option.split("=", 2);
            assertTrue(message.contains("option " + setting[0]), message);
            assertEquals(
                    new BigDecimal(sum),
                    column(stats(table, Map.of(setting[0], setting[1])), 0)
                            .get("sum")
                            .asDecimal());
        }
    }

    @Test
    void summarizesNothingThatIsNotANumber() {
        String table =
                "zip,id,land,ok,cost,mixed,rate,none\n01067,12345678901234567890,NA,TRUE,$1,1,5%,\n10115,1,DE,false,2 \u20ac,#DIV/0!,7.5 %\n";
        Outcome outcome = stats(table.getBytes(UTF_8), Map.of());

        assertEquals(
                List.of("text", "text", "text", "boolean", "text", "text", "number", "empty"),
                IntStream.range(0, 8)
                        .mapToObj(i -> column(outcome, i).get("type").asString())
                        .toList());
        assertEquals(0, column(outcome, 2).get("empty").asInt());
        assertEquals("%", column(outcome, 6).get("unit").asString());
        assertEquals(
                List.of("short-rows", "mixed-column", "mixed-column"),
                outcome.reasons().stream().map(Reason::code).toList());
    }

    @Test
    void streamsItsRowsAndStillFindsTheTotalAndTheMedian() {
        StringBuilder table = new StringBuilder("name,count\n");
        IntStream.rangeClosed(1, 400_001)
                .forEach(i -> table.append("x,").append(i).append('\n'));
        Outcome outcome = stats(table.append("Total,80000600001\n").toString().getBytes(UTF_8), Map.of());
        assertEquals(400_001L, outcome.details().get("rows"));
        assertEquals(200_001, column(outcome, 1).get("median").asInt());
    }

    @Test
    void quotedLineBreaksKeepTheirRowAndItsNumberInALongFile() {
        String table =
                "note,count\n" + "\"a\nb,\n\"\"c\",1\n".repeat(20_000) + "\"" + "long\n".repeat(50_000) + "\",2\n";
        assertEquals(
                20_002,
                column(stats(table.getBytes(UTF_8), Map.of()), 1).get("sum").asInt());
        String message = Refusals.refused("table-malformed", () -> stats((table + "x,\"3").getBytes(UTF_8), Map.of()))
                .message();
        assertTrue(message.contains("line 110003 opens"), message);
    }

    @Test
    void boundsTheColumnsAndDistrustsTheAnswer() {
        Refusals.refused("input-too-large", () -> stats("a,".repeat(5000).getBytes(UTF_8), Map.of()));
        String answer = "{\"rows\": 4, \"notices\": [], \"encoding\": \"utf-8\", \"delimiter\": \"tab\", \"columns\": "
                + COLUMNS + "}";
        assertThrows(JsonException.class, () -> TableStats.read(Json.read(answer.getBytes(UTF_8), "answer")));
        assertEquals(
                Status.PASSED,
                TableStats.read(Json.read(answer.replaceFirst("4", "3").getBytes(UTF_8), "answer"))
                        .status());
    }
}
