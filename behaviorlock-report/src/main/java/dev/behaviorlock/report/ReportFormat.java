package dev.behaviorlock.report;

import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.common.json.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A way to write a report. A later release may add more. Each has one instance, which is thread-safe. */
public final class ReportFormat {
    /** For a terminal or a CI log. */
    public static final ReportFormat TEXT = new ReportFormat("text");

    /** For a pull request comment, whose size limit it keeps. */
    public static final ReportFormat MARKDOWN = new ReportFormat("markdown");

    /** For programs, as {@code docs/schemas/report.schema.json} describes it. It holds every finding. */
    public static final ReportFormat JSON = new ReportFormat("json");

    /** SARIF 2.1.0, for code scanning. */
    public static final ReportFormat SARIF = new ReportFormat("sarif");

    /** One page that loads nothing. */
    public static final ReportFormat HTML = new ReportFormat("html");

    /** A row for each addition, in which a package's text stays text in a spreadsheet. */
    public static final ReportFormat CSV = new ReportFormat("csv");

    /** GitLab's Code Quality report, for a merge request. */
    public static final ReportFormat GITLAB = new ReportFormat("gitlab");

    private final String id;

    private ReportFormat(String id) {
        this.id = id;
    }

    /** Returns every format of this release. */
    public static List<ReportFormat> all() {
        return List.of(TEXT, MARKDOWN, JSON, SARIF, HTML, CSV, GITLAB);
    }

    /**
     * Returns the format with this id, in any letter case.
     *
     * @throws IllegalArgumentException if there is none
     */
    public static ReportFormat of(String id) {
        for (ReportFormat format : all()) {
            if (format.id.equalsIgnoreCase(id)) {
                return format;
            }
        }
        throw new IllegalArgumentException("there is no such report format; choose one of "
                + all().stream().map(ReportFormat::id).collect(Collectors.joining(", ")));
    }

    /** Returns the name used on the command line. */
    public String id() {
        return id;
    }

    /** Writes the report. Equal arguments give equal text, with line feeds. {@code out} is neither flushed nor closed. */
    public void write(Report report, RenderOptions options, Appendable out) throws IOException {
        switch (id) {
            case "text" -> out.append(new TextReport(report, options).render());
            case "markdown" -> out.append(new MarkdownReport(report, options).render());
            case "json" -> LogSafeJson.write(ReportJson.of(report), out);
            case "sarif" -> LogSafeJson.write(new SarifReport(report, options).document(), out);
            case "html" -> out.append(new HtmlReport(report, options).render());
            case "csv" -> new CsvReport(report).write(out);
            case "gitlab" -> LogSafeJson.write(GitLabReport.entries(report, options), out);
            default -> throw new IllegalStateException(id + " has no writer");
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
        return id;
    }
}
