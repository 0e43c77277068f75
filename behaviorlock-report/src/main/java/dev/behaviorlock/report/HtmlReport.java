package dev.behaviorlock.report;

import dev.behaviorlock.api.io.Sha256;
import dev.behaviorlock.api.release.ProductVersion;
import dev.behaviorlock.api.report.Comparison;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.api.text.Resources;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The report as one page. Its content security policy admits its own style and script and nothing else. */
final class HtmlReport {
    private static final Pattern SLOT = Pattern.compile("\\{\\{(\\w+)}}");
    private static final int SHOWN_PER_LIST = 2_000;
    private static final int TEXT_LENGTH = 2_000;

    private final Report report;
    private final RenderOptions options;
    private final HtmlBuilder html = new HtmlBuilder();

    HtmlReport(Report report, RenderOptions options) {
        this.report = report;
        this.options = options;
    }

    String render() {
        body();
        String style = resource("report.css");
        String script = resource("report.js");
        Map<String, String> slots = Map.of(
                "title", HtmlBuilder.escape(ReportOverview.title(report).plain()),
                "styleHash", hash(style),
                "scriptHash", hash(script),
                "style", style,
                "script", script,
                "body", html.toString());
        return filled("report.html", slots);
    }

    private void body() {
        Headline headline = Headline.of(report, options.threshold());
        html.element("p", "quiet", "BehaviorLock " + ProductVersion.version())
                .element("h1", "", ReportOverview.title(report))
                .element("p", "result " + headline.tone().id(), "Result: " + headline.text());
        RenderOptions verbose = options.toBuilder().verbose(true).build();
        PackageDecision.sections(report, verbose).forEach(section -> section(section, true));
        ReportOutline whole = new ReportOutline(report, verbose);
        section(whole.notes(), true);
        List<PackageRow> rows = PackageRow.of(report);
        int leading = Math.min(rows.size(), PackageRow.LEADING);
        table(
                leading < rows.size() ? "Packages (more follow the findings)" : "Packages",
                rows.subList(0, leading),
                true);
        List<ReportedFinding> added = ReportedFinding.acts(report);
        if (!added.isEmpty()) {
            boolean compared = report.comparisons().stream().noneMatch(Comparison::baselineSkipped);
            html.open("section", "id", "added").element("h2", "", compared ? "Only in the new version" : "Findings");
            filters(added);
            for (ReviewLevel level : ReportOutline.LEVELS) {
                findings(ReportedFinding.at(level, added).stream()
                        .sorted(Comparator.comparing(entry -> FindingStanding.of(entry.finding())))
                        .toList());
            }
            html.close("section");
        }
        table("More packages", rows.subList(leading, rows.size()), false);
        section(new ReportOutline(report, options).notObserved(), true);
        List<ReportedFinding> unchanged = ReportedFinding.unchanged(report);
        if (!unchanged.isEmpty()) {
            html.details(ReportOverview.isOnePair(report), Phrase.of(ReportOutline.IN_BOTH));
            findings(unchanged);
            html.close("details");
        }
        whole.background().forEach(section -> section(section, false));
        processes();
    }

    /** The controls stay hidden, and every finding shown, where scripts are switched off. */
    private void filters(List<ReportedFinding> added) {
        Map<String, String> slots = new HashMap<>(Map.of("lowChecked", options.listsLow() ? "checked" : ""));
        for (ReviewLevel level : ReportOutline.LEVELS) {
            slots.put(level.id(), "" + ReportedFinding.at(level, added).size());
        }
        html.markup(filled("filters.html", slots));
    }

    private static String filled(String template, Map<String, String> slots) {
        return SLOT.matcher(resource(template))
                .replaceAll(slot -> Matcher.quoteReplacement(Objects.requireNonNull(slots.get(slot.group(1)))));
    }

    private void findings(List<ReportedFinding> entries) {
        HtmlFindings writer =
                new HtmlFindings(report, html, ReportOverview.phases(report).size() > 1);
        entries.stream().limit(SHOWN_PER_LIST).forEach(writer::write);
        rest(entries.size());
    }

    private void processes() {
        List<Comparison> traced = report.comparisons().stream()
                .filter(comparison -> !comparison.candidate().processes().isEmpty())
                .toList();
        if (!traced.isEmpty()) {
            html.details(ReportOverview.isOnePair(report), Phrase.of("Processes of the new version"));
            traced.forEach(comparison -> new HtmlProcesses(comparison, html).write());
            html.close("details");
        }
    }

    private void rest(int size) {
        if (size > SHOWN_PER_LIST) {
            html.element(
                    "p", "quiet", (size - SHOWN_PER_LIST) + " more did not fit here. The JSON report has them all.");
        }
    }

    private void table(String heading, List<PackageRow> rows, boolean unfolded) {
        if (!rows.isEmpty()) {
            html.details(unfolded, Phrase.of(heading)).open("table").open("tr");
            PackageRow.COLUMNS.forEach(column -> html.element("th", "", column));
            for (PackageRow row : rows) {
                html.close("tr").open("tr");
                row.cells().forEach(cell -> html.element("td", "", cell));
            }
            html.close("tr").close("table").close("details");
        }
    }

    private void section(ReportSection section, boolean unfolded) {
        if (!section.lines().isEmpty()) {
            html.details(unfolded, Phrase.of(section.heading())).open("ul");
            section.lines().stream().limit(SHOWN_PER_LIST).forEach(this::line);
            html.close("ul");
            rest(section.lines().size());
            html.close("details");
        }
    }

    private void line(ReportSection.Line line) {
        if (line.kind() == ReportSection.Kind.PASTE) {
            html.open("li", "class", "nested paste");
            line.text().spans().forEach(span -> html.element("pre", "", span.text()));
            html.close("li");
        } else {
            String style = line.kind() == ReportSection.Kind.DECISION
                    ? "decision " + line.tone().id()
                    : "";
            html.element("li", line.depth() == 0 ? style : "nested", line.text().shorten(TEXT_LENGTH));
        }
    }

    /** A browser hashes the text after it has turned every line end into a line feed. */
    private static String resource(String name) {
        return Resources.text(HtmlReport.class.getResourceAsStream(name)).replace("\r\n", "\n");
    }

    private static String hash(String text) {
        return Base64.getEncoder().encodeToString(Sha256.newHasher().digest(text.getBytes(StandardCharsets.UTF_8)));
    }
}
