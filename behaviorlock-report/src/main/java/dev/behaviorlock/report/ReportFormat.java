package dev.behaviorlock.report;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.report.Report;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;

/** The ways to write a report. A later release may add more. */
public enum ReportFormat {
    /** For a terminal or a CI log. */
    TEXT,
    /** For a pull request comment, whose size limit it keeps. */
    MARKDOWN,
    /** For programs, as {@code docs/schemas/report.schema.json} describes it. It holds every finding. */
    JSON,
    /** SARIF 2.1.0, for code scanning. */
    SARIF,
    /** One page that loads nothing. */
    HTML;

    /**
     * Returns the format with this id.
     *
     * @throws BehaviorLockException if there is none
     */
    public static ReportFormat of(String id) {
        for (ReportFormat format : values()) {
            if (format.id().equalsIgnoreCase(id)) {
                return format;
            }
        }
        throw new BehaviorLockException("'" + id + "' is no report format: choose one of "
                + Arrays.stream(values()).map(ReportFormat::id).collect(Collectors.joining(", ")));
    }

    /** Returns the name used on the command line. */
    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Writes the report. Equal arguments give equal text, with line feeds. {@code out} is neither flushed nor closed. */
    public void write(Report report, RenderOptions options, Appendable out) throws IOException {
        switch (this) {
            case TEXT -> out.append(new TextReport(report, options).render());
            case MARKDOWN -> out.append(new MarkdownReport(report, options).render());
            case JSON -> JsonOutput.write(new JsonReport(report, options).document(), out);
            case SARIF -> JsonOutput.write(new SarifReport(report, options).document(), out);
            case HTML -> out.append(new HtmlReport(report, options).render());
        }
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
}
