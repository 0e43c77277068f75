package dev.behaviorlock.quarantine.builtin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.common.json.JsonValue;
import dev.behaviorlock.quarantine.operation.OperationContext;
import dev.behaviorlock.quarantine.operation.OperationException;
import dev.behaviorlock.quarantine.operation.Outcome;
import dev.behaviorlock.quarantine.operation.Reason;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Rows, columns, types, empty cells and numeric summaries of a CSV or TSV file. */
final class TableStats extends BuiltIn {
    record Refusal(String code, String message) {
        Refusal {
            requireOneOf(code, "table-ambiguous", "table-malformed", "input-too-large", "bad-request");
        }
    }

    record Remark(String code, String message) {
        Remark {
            requireOneOf(code, "line-skipped", "no-header", "short-rows", "mixed-column", "total-counted");
        }
    }

    record Column(
            String name,
            String type,
            long values,
            long empty,
            Optional<String> unit,
            Optional<BigDecimal> min,
            Optional<BigDecimal> max,
            Optional<BigDecimal> sum,
            Optional<BigDecimal> mean,
            Optional<BigDecimal> median,
            Optional<BigDecimal> standardDeviation) {
        Column {
            requireOneOf(type, "empty", "boolean", "date", "integer", "number", "text");
        }
    }

    record Table(
            long rows,
            List<Column> columns,
            String encoding,
            String delimiter,
            Optional<Long> headerLine,
            List<Remark> notices) {
        Table {
            if (columns.stream()
                    .anyMatch(each -> each.values < 0 || each.empty < 0 || each.values + each.empty != rows)) {
                throw new IllegalArgumentException("each column must count each row once");
            }
        }
    }

    TableStats() {
        super("table-stats/v1", Needs.FILE, analysisLimits().diskBytes(128L << 20));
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
        Map<String, String> scripts = scripts(
                "table-stats.cjs",
                "table-text.cjs",
                "table-delimiter.cjs",
                "table-layout.cjs",
                "table-cells.cjs",
                "table-columns.cjs");
        scripts.put("papaparse.cjs", library("papaparse/5.5.3/papaparse.js"));
        String options = new String(Json.canonical(context.options()), UTF_8);
        return read(Json.read(output(context, scripts, "table-stats.cjs", options), "the sandbox's answer"));
    }

    static Outcome read(JsonValue answer) {
        if (answer.find("refusal").isPresent()) {
            Refusal refusal = answer.get("refusal").to(Refusal.class);
            throw OperationException.blocked(refusal.code(), refusal.message());
        }
        Table table = answer.to(Table.class);
        Map<String, Object> details = Json.members(table);
        details.remove("notices");
        return Outcome.builder()
                .summary(table.rows() + " row(s) and " + table.columns().size() + " column(s)")
                .reasons(listed(table.notices()).stream()
                        .map(notice -> Reason.notice(notice.code(), notice.message()))
                        .toList())
                .details(details)
                .build();
    }
}
