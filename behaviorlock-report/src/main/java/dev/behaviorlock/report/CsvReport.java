package dev.behaviorlock.report;

import dev.behaviorlock.api.profile.Profile;
import dev.behaviorlock.api.report.ChangeStatus;
import dev.behaviorlock.api.report.CodeLocation;
import dev.behaviorlock.api.report.Comparison;
import dev.behaviorlock.api.report.PackageChange;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.SourceLocation;
import dev.behaviorlock.api.text.Printable;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The report as a table with a row for each addition, for spreadsheets and data frames. */
final class CsvReport {
    /** What a spreadsheet leaves as text. It runs {@code =}, {@code +}, {@code -} and {@code @}, and rewrites numbers and dates. */
    private static final Pattern STAYS_TEXT = Pattern.compile(
            "(?is)(?!(?:true|false)$|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[-/. ]?[0-9])(?:[a-z/]|\\$[a-z]|\\.[./]|$).*");

    /** Where the list separator is a semicolon, a spreadsheet begins a cell there, within quotes too. */
    private static final Pattern SEMICOLON_BEFORE_FORMULA = Pattern.compile(";(?=[ \"]*+[-=+@])");

    private record Column(String name, Function<ReportedFinding, Object> value) {}

    private final Report report;
    private final List<Column> columns;

    CsvReport(Report report) {
        this.report = report;
        boolean complete = report.isComplete();
        this.columns = List.of(
                new Column("baseline", entry -> entry.comparison().baseline().map(Profile::subject)),
                new Column("candidate", entry -> entry.comparison().candidate().subject()),
                new Column("phase", entry -> entry.finding().phase()),
                new Column("level", entry -> entry.level().id()),
                new Column("rule", entry -> entry.finding().ruleId()),
                new Column("reason", entry -> entry.finding().reason()),
                new Column(
                        "standing", entry -> FindingStanding.of(entry.finding()).words()),
                new Column("package", entry -> entry.behavior().owner()),
                new Column("script", entry -> entry.behavior().script()),
                new Column("type", entry -> entry.behavior().type().id()),
                new Column("operation", entry -> entry.behavior().operation()),
                new Column("target", entry -> FindingWording.target(entry.behavior())),
                new Column("act", entry -> FindingWording.act(entry.behavior())),
                new Column("outcome", entry -> entry.behavior().outcome()),
                new Column("count", entry -> entry.behavior().count()),
                new Column("decoys", entry -> String.join(" ", entry.behavior().decoys())),
                new Column("source_package", entry -> entry.source().map(CodeLocation::packageName)),
                new Column("source_file", entry -> entry.source().map(CodeLocation::file)),
                new Column("source_line", entry -> entry.source().map(CodeLocation::line)),
                new Column(
                        "source_text",
                        entry -> entry.source().map(source -> source.text().strip())),
                new Column("source_changed", entry -> entry.source().map(CodeLocation::changed)),
                new Column("trigger", entry -> entry.finding().trigger().map(NoticeWording::text)),
                new Column("persona", entry -> entry.finding().persona()),
                new Column(
                        "evidence",
                        entry -> FindingWording.evidence(entry.behavior()).raw()),
                new Column("lockfile", entry -> entry.location(report).map(SourceLocation::file)),
                new Column("baseline_skipped", entry -> entry.comparison().baselineSkipped()),
                new Column("report_complete", entry -> complete));
    }

    void write(Appendable out) throws IOException {
        row(Column::name, out);
        // Without these rows, a table of what could not be observed would look like one of a quiet update.
        for (PackageChange change : PackageSummaries.withStatus(report, ChangeStatus.FAILED)) {
            String release = change.name() + change.to().map(to -> "@" + to).orElse("");
            incomplete(release, "", NoticeWording.details(change).raw(), out);
        }
        for (Comparison comparison : report.comparisons()) {
            if (!comparison.isComplete()) {
                incomplete(
                        comparison.candidate().subject(),
                        comparison.phase(),
                        String.join(" ", NoticeWording.texts(comparison.limitations())),
                        out);
            }
        }
        for (ReportedFinding entry : ReportedFinding.added(report)) {
            row(column -> cell(column.value().apply(entry)), out);
        }
    }

    private void incomplete(Object candidate, Object phase, String reason, Appendable out) throws IOException {
        Map<String, Object> cells = Map.of(
                "candidate",
                candidate,
                "phase",
                phase,
                "level",
                "incomplete",
                "reason",
                reason,
                "report_complete",
                false);
        row(column -> cell(Optional.ofNullable(cells.get(column.name()))), out);
    }

    private void row(Function<Column, String> cell, Appendable out) throws IOException {
        out.append(columns.stream().map(cell).collect(Collectors.joining(",", "", "\n")));
    }

    private static String cell(Object value) {
        if (value instanceof Optional<?> optional) {
            return optional.map(CsvReport::cell).orElse("");
        }
        if (value instanceof Number || value instanceof Boolean) {
            return value.toString();
        }
        String text = SEMICOLON_BEFORE_FORMULA
                .matcher(Printable.line(value.toString()))
                .replaceAll("\\\\x3b");
        return "\"" + (STAYS_TEXT.matcher(text).matches() ? "" : "'") + text.replace("\"", "\"\"") + "\"";
    }
}
