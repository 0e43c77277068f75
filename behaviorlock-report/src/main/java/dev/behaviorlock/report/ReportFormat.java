package dev.behaviorlock.report;

import dev.behaviorlock.api.NamedConstant;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.common.json.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A way to write a report. A later release may add more. */
public enum ReportFormat implements NamedConstant {
    /** For a terminal or a CI log. */
    TEXT,

    /** For a pull request comment, whose size limit it keeps. */
    MARKDOWN,

    /** For programs, as {@code docs/schemas/report.schema.json} describes it. It holds every finding. */
    JSON,

    /** SARIF 2.1.0, for code scanning. */
    SARIF,

    /** One page that loads nothing. */
    HTML,

    /** A row for each addition, in which a package's text stays text in a spreadsheet. */
    CSV,

    /** GitLab's Code Quality report, for a merge request. */
    GITLAB;

    /**
     * Returns the format with this id, in any letter case.
     *
     * @throws IllegalArgumentException if there is none
     */
    public static ReportFormat of(String id) {
        for (ReportFormat format : values()) {
            if (format.id().equalsIgnoreCase(id)) {
                return format;
            }
        }
        throw new IllegalArgumentException("there is no such report format; choose one of "
                + Stream.of(values()).map(ReportFormat::id).collect(Collectors.joining(", ")));
    }

    /** Writes the report. On one day, equal arguments give equal text, with line feeds. {@code out} is neither flushed nor closed. */
    public void write(Report report, RenderOptions options, Appendable out) throws IOException {
        switch (this) {
            case TEXT -> out.append(new TextReport(report, options).render());
            case MARKDOWN -> out.append(new MarkdownReport(report, options).render());
            case JSON -> LogSafeJson.write(ReportJson.of(report), out);
            case SARIF -> LogSafeJson.write(new SarifReport(report, options).document(), out);
            case HTML -> out.append(new HtmlReport(report, options).render());
            case CSV -> new CsvReport(report).write(out);
            case GITLAB -> LogSafeJson.write(GitLabReport.entries(report, options), out);
        }
    }

    /** Returns the {@link #JSON} report as plain maps, lists and values, which a web framework sends as that JSON. */
    public static Map<String, Object> jsonTree(Report report) {
        return Json.read(Json.write(ReportJson.of(report)), "the report").asUntypedMap();
    }

    /** Returns what {@link #write} writes with the default options. */
    public String render(Report report) {
        return render(report, RenderOptions.builder().build());
    }

    /** Returns what {@link #write} writes. */
    public String render(Report report, RenderOptions options) {
        StringBuilder text = new StringBuilder();
        try {
            write(report, options, text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    @Override
    public String toString() {
        return id();
    }
}
