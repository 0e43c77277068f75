package dev.behaviorlock.quarantine.builtin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.behaviorlock.api.isolation.Limits;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.common.json.JsonValue;
import dev.behaviorlock.quarantine.operation.Operation;
import dev.behaviorlock.quarantine.operation.OperationContext;
import dev.behaviorlock.quarantine.operation.OperationException;
import dev.behaviorlock.quarantine.operation.Outcome;
import dev.behaviorlock.quarantine.operation.Reason;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Rows, columns, types, empty cells and numeric summaries of a CSV or TSV file. */
final class TableStats implements Operation {
    private static final Set<String> REFUSALS =
            Set.of("table-ambiguous", "table-malformed", "input-too-large", "bad-request");
    private static final Set<String> NOTICES =
            Set.of("encoding-assumed", "line-skipped", "no-header", "short-rows", "mixed-column", "total-counted");
    private static final Set<String> TYPES = Set.of("empty", "boolean", "date", "integer", "number", "text");
    private static final List<String> FIGURES = List.of("min", "max", "sum", "mean", "median", "standardDeviation");

    @Override
    public String id() {
        return "table-stats/v1";
    }

    @Override
    public Needs needs() {
        return Needs.FILE;
    }

    @Override
    public Limits limits() {
        return BuiltIn.analysisLimits().diskBytes(128L << 20).build();
    }

    @Override
    public Map<String, String> options() {
        return Map.of(
                "delimiter", "comma|semicolon|tab|pipe|none",
                "decimal", "point|comma",
                "header", "none|[1-9][0-9]{0,8}",
                "encoding", "[A-Za-z0-9_-]{1,40}");
    }

    @Override
    public Outcome run(OperationContext context) {
        Map<String, String> scripts = BuiltIn.scripts(
                "table-stats.cjs",
                "table-text.cjs",
                "table-delimiter.cjs",
                "table-layout.cjs",
                "table-cells.cjs",
                "table-columns.cjs");
        String options = new String(Json.canonical(context.options()), UTF_8);
        return read(Json.read(BuiltIn.output(context, scripts, "table-stats.cjs", options), "the sandbox's answer"));
    }

    static Outcome read(JsonValue answer) {
        Optional<JsonValue> refusal = answer.find("refusal");
        if (refusal.isPresent()) {
            throw OperationException.blocked(
                    BuiltIn.oneOf(refusal.get().get("code"), REFUSALS),
                    refusal.get().get("message").asString());
        }
        long rows =
                answer.only("rows", "columns", "format", "notices").get("rows").asLong();
        List<Map<String, Object>> columns = answer.get("columns").items().stream()
                .map(column -> column(column, rows))
                .toList();
        JsonValue format = answer.get("format");
        return Outcome.builder()
                .summary(rows + " row(s) and " + columns.size() + " column(s)")
                .reasons(BuiltIn.listed(answer.get("notices").items()).stream()
                        .map(notice -> Reason.notice(
                                BuiltIn.oneOf(notice.get("code"), NOTICES),
                                notice.get("message").asString()))
                        .toList())
                .details(Json.object(
                        "rows", rows,
                        "columns", columns,
                        "encoding", format.get("encoding").asString(),
                        "delimiter", format.get("delimiter").asString(),
                        "headerLine", format.find("headerLine").map(JsonValue::asLong)))
                .build();
    }

    private static Map<String, Object> column(JsonValue json, long rows) {
        long values = json.get("values").asLong();
        long empty = json.get("empty").asLong();
        if (values < 0 || empty < 0 || values + empty != rows) {
            throw json.error("must count each row once");
        }
        Map<String, Object> column = new LinkedHashMap<>(Json.object(
                "name", json.get("name").asString(),
                "type", BuiltIn.oneOf(json.get("type"), TYPES),
                "values", values,
                "empty", empty,
                "unit", json.find("unit").map(JsonValue::asString)));
        FIGURES.forEach(name -> json.find(name).ifPresent(figure -> column.put(name, figure.asDecimal())));
        return column;
    }
}
