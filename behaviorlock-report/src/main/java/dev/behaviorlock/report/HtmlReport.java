package dev.behaviorlock.report;

import dev.behaviorlock.api.hash.Sha256;
import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.release.ProductVersion;
import dev.behaviorlock.api.report.ChangeStatus;
import dev.behaviorlock.api.report.Finding;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ReviewLevel;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The report as one page. Its content security policy admits its own style and script and nothing else. */
final class HtmlReport {
    private static final List<ReviewLevel> LEVELS =
            List.of(ReviewLevel.CRITICAL, ReviewLevel.HIGH, ReviewLevel.MEDIUM, ReviewLevel.LOW);
    private static final Pattern SLOT = Pattern.compile("\\{\\{(\\w+)}}");
    private static final int SHOWN_PER_LIST = 2_000;

    private final Report report;
    private final RenderOptions options;
    private final Html html = new Html();

    HtmlReport(Report report, RenderOptions options) {
        this.report = report;
        this.options = options;
    }

    String render() throws IOException {
        body();
        String style = resource("report.css");
        String script = resource("report.js");
        Map<String, String> slots = Map.of(
                "title", Html.escape(Overview.title(report)),
                "styleHash", hash(style),
                "scriptHash", hash(script),
                "style", style,
                "script", script,
                "body", html.toString());
        return SLOT.matcher(resource("report.html"))
                .replaceAll(slot -> Matcher.quoteReplacement(Objects.requireNonNull(slots.get(slot.group(1)))));
    }

    private void body() {
        Headline headline = Headline.of(report, options.threshold());
        html.element("p", "quiet", "BehaviorLock " + ProductVersion.version())
                .element("h1", "", Overview.title(report))
                .element("p", "result " + headline.tone().id(), "Result: " + headline.text());
        List<ReportedFinding> added = ReportedFinding.added(report);
        if (!added.isEmpty()) {
            html.element("h2", "", "Only in the new version");
            filters(added);
            html.open("div", "id", "added");
            for (ReviewLevel level : LEVELS) {
                findings(added.stream()
                        .filter(entry -> entry.level() == level)
                        .sorted(Comparator.comparing(ReportedFinding::isWaived))
                        .toList());
            }
            html.close("div");
        }
        section("New orders of events (no level)", Overview.sequences(report));
        List<ReportedFinding> unchanged = ReportedFinding.unchanged(report);
        if (!unchanged.isEmpty()) {
            html.element("h2", "", "In both versions (no effect on the exit code)");
            findings(unchanged);
        }
        if (report.comparisons().stream()
                .anyMatch(comparison -> !comparison.candidate().processes().isEmpty())) {
            html.element("h2", "", "Processes of the new version");
            report.comparisons().forEach(comparison -> new HtmlProcesses(comparison, html).write());
        }
        removed();
        packages();
        Map<String, List<String>> observed = Overview.observed(report);
        if (!observed.isEmpty()) {
            html.element("h2", "", "What was observed");
            observed.forEach((setting, lines) -> html.element("p", "", setting).list(lines));
        }
        section("What was not observed", Overview.limitations(report));
        section("Notes", report.notes());
    }

    /** The controls stay hidden, and every finding shown, where scripts are switched off. */
    private void filters(List<ReportedFinding> added) {
        html.open("div", "id", "filters", "hidden", "");
        for (ReviewLevel level : LEVELS) {
            long count = added.stream().filter(entry -> entry.level() == level).count();
            html.open("label");
            if (level != ReviewLevel.LOW || options.listsLow()) {
                html.open("input", "type", "checkbox", "value", level.id(), "checked", "");
            } else {
                html.open("input", "type", "checkbox", "value", level.id());
            }
            html.element("span", "badge " + level.id(), level.id())
                    .text(String.valueOf(count))
                    .close("label");
        }
        html.open(
                "input",
                "type",
                "search",
                "id",
                "search",
                "placeholder",
                "Package, rule, path or host",
                "aria-label",
                "Search the findings");
        html.open("span", "id", "shown", "class", "quiet", "role", "status")
                .close("span")
                .close("div");
    }

    private void findings(List<ReportedFinding> entries) {
        boolean severalPhases = Overview.phases(report).size() > 1;
        for (ReportedFinding entry : entries.subList(0, Math.min(entries.size(), SHOWN_PER_LIST))) {
            Finding finding = entry.finding();
            String context = Group.context(entry, severalPhases);
            html.open(
                            "article",
                            "class",
                            "finding " + entry.level().id(),
                            "data-level",
                            entry.level().id())
                    .open("header")
                    .element(
                            "span", "badge " + entry.level().id(), entry.level().id());
            if (entry.isWaived()) {
                html.element("span", "badge low", "waived");
            }
            html.element("strong", "", finding.ruleId() + " " + finding.reason())
                    .element("span", "owner", entry.owner() + (context.isEmpty() ? "" : " (" + context + ")"))
                    .close("header")
                    .open("p")
                    .element("code", "act", Wording.act(entry.behavior()));
            Wording.labels(entry).forEach(label -> html.element("span", "label", label));
            html.close("p");
            Wording.details(entry).forEach(detail -> html.element("p", "detail", detail.line()));
            html.element(
                    "p",
                    "quiet",
                    Wording.source(entry.behavior())
                            + entry.location(report)
                                    .map(at -> "; " + at.file() + " line " + at.line())
                                    .orElse("")
                            + (finding.techniques().isEmpty()
                                    ? ""
                                    : "; consistent with ATT&CK " + String.join(", ", finding.techniques())));
            finding.evidenceText().ifPresent(line -> html.element("pre", "", line));
            html.close("article");
        }
        rest(entries.size());
    }

    private void removed() {
        List<Behavior> removed = Overview.removed(report);
        if (!removed.isEmpty()) {
            html.element("h2", "", "Only in the old version")
                    .open("details")
                    .element("summary", "", Wording.count(removed.size(), "behavior"))
                    .list(removed.stream()
                            .limit(SHOWN_PER_LIST)
                            .map(behavior -> behavior.owner() + ": " + Wording.step(behavior))
                            .toList());
            rest(removed.size());
            html.close("details");
        }
    }

    private void rest(int size) {
        if (size > SHOWN_PER_LIST) {
            html.element(
                    "p", "quiet", (size - SHOWN_PER_LIST) + " more did not fit here. The JSON report has them all.");
        }
    }

    private void packages() {
        if (!report.packages().isEmpty()) {
            html.element("h2", "", "Packages");
        }
        Accounts.byStatus(report).forEach((status, changes) -> {
            if (changes.get(0).status() == ChangeStatus.NO_SCRIPT) {
                html.open("details");
            } else {
                html.open("details", "open", "");
            }
            html.element("summary", "", status + ": " + changes.size())
                    .list(changes.stream().map(Accounts::line).toList())
                    .close("details");
        });
    }

    private void section(String heading, List<String> items) {
        if (!items.isEmpty()) {
            html.element("h2", "", heading).list(items);
        }
    }

    /** A browser hashes the text after it has turned every line end into a line feed. */
    private static String resource(String name) throws IOException {
        try (InputStream in = Objects.requireNonNull(HtmlReport.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8).replace("\r\n", "\n");
        }
    }

    private static String hash(String text) {
        return Base64.getEncoder().encodeToString(Sha256.newHasher().digest(text.getBytes(StandardCharsets.UTF_8)));
    }
}
