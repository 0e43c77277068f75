package dev.behaviorlock.report;

import dev.behaviorlock.api.hash.Sha256;
import dev.behaviorlock.api.release.ProductVersion;
import dev.behaviorlock.api.report.ChangeStatus;
import dev.behaviorlock.api.report.Comparison;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.common.files.Resources;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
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
    private static final int SHOWN_FILES = 100;
    private static final int TEXT_LENGTH = 200;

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
        return SLOT.matcher(resource("report.html"))
                .replaceAll(slot -> Matcher.quoteReplacement(Objects.requireNonNull(slots.get(slot.group(1)))));
    }

    private void body() {
        Headline headline = Headline.of(report, options.threshold());
        html.element("p", "quiet", "BehaviorLock " + ProductVersion.version())
                .element("h1", "", ReportOverview.title(report))
                .element("p", "result " + headline.tone().id(), "Result: " + headline.text());
        PackageDecision.sections(report, options).forEach(this::decisions);
        section("Notes", ReportOverview.notes(report));
        List<ReportedFinding> added = ReportedFinding.added(report);
        if (!added.isEmpty()) {
            boolean compared = report.comparisons().stream().noneMatch(Comparison::baselineSkipped);
            html.open("section", "id", "added").element("h2", "", compared ? "Only in the new version" : "Findings");
            filters(added);
            for (ReviewLevel level : LEVELS) {
                findings(added.stream()
                        .filter(entry -> entry.level() == level)
                        .sorted(Comparator.comparing(entry -> FindingStanding.of(entry.finding())))
                        .toList());
            }
            html.close("section");
        }
        section(
                "What was not observed",
                options.verbose() ? LimitationList.all(report) : LimitationList.folded(report));
        receipts();
        packages();
        List<ReportedFinding> unchanged = ReportedFinding.unchanged(report);
        if (!unchanged.isEmpty()) {
            html.element("h2", "", "In both versions (no effect on the exit code)")
                    .details(ReportOverview.isOnePair(report), Phrase.count(unchanged.size(), "finding"));
            findings(unchanged);
            html.close("details");
        }
        observed();
    }

    private void decisions(PackageDecision.Section section) {
        html.element("h2", "", section.heading());
        for (PackageDecision decision : section.decisions()) {
            html.open("div", "class", "decision " + decision.tone().id())
                    .open("p")
                    .element("span", "badge", decision.label())
                    .element("span", "subject", decision.subject().shorten(TEXT_LENGTH))
                    .close("p")
                    .element("p", "", decision.what().shorten(TEXT_LENGTH * 3));
            if (!decision.command().isEmpty()) {
                html.element("p", "quiet", "If that is expected, run:").element("pre", "paste", decision.command());
            } else if (!decision.waivers().entries().isEmpty()) {
                html.details(false, Phrase.of("If that is expected, add these to the policy's waivers"))
                        .open("div", "class", "paste");
                List<String> waivers = decision.waivers().entries();
                int shown = Math.min(waivers.size(), SHOWN_PER_LIST);
                for (int i = 0; i < shown; i++) {
                    html.element("pre", "", waivers.get(i) + (i + 1 < shown ? "," : ""));
                }
                html.close("div");
                rest(waivers.size());
                html.close("details");
            }
            if (decision.waivers().leftOut() > 0) {
                html.element("p", "quiet", decision.waivers().caveat());
            }
            html.close("div");
        }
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
        HtmlFindings writer = new HtmlFindings(report, html);
        entries.stream().limit(SHOWN_PER_LIST).forEach(writer::write);
        rest(entries.size());
    }

    private void receipts() {
        ReceiptSummaries receipts = new ReceiptSummaries(report);
        if (receipts.each().isEmpty()) {
            return;
        }
        html.element("h2", "", "Changed code")
                .element("p", "", Phrase.join("; ", List.of(receipts.total(), receipts.personas())));
        List<ReceiptSummaries.PackageReceipt> notable = receipts.notable(report);
        notable.forEach(one -> receipt(one, notable.size() == 1));
        List<ReceiptSummaries.PackageReceipt> others =
                receipts.each().subList(notable.size(), receipts.each().size());
        if (!others.isEmpty()) {
            html.details(false, Phrase.count(others.size(), notable.isEmpty() ? "package" : "other package"));
            others.forEach(one -> receipt(one, false));
            html.close("details");
        }
    }

    private void receipt(ReceiptSummaries.PackageReceipt one, boolean unfolded) {
        List<Phrase> lines = new ArrayList<>(one.notRun(SHOWN_PER_LIST));
        lines.addAll(one.files(SHOWN_FILES));
        html.details(unfolded, one.summary()).list(lines).close("details");
    }

    private void observed() {
        Map<Phrase, List<Phrase>> observed = ReportOverview.observed(report);
        if (!observed.isEmpty()) {
            html.element("h2", "", "What was observed");
        }
        observed.forEach((setting, lines) -> html.details(ReportOverview.isOnePair(report), setting)
                .list(lines)
                .close("details"));
        List<Comparison> traced = report.comparisons().stream()
                .filter(comparison -> !comparison.candidate().processes().isEmpty())
                .toList();
        if (!traced.isEmpty()) {
            html.details(ReportOverview.isOnePair(report), Phrase.of("Processes of the new version"));
            traced.forEach(comparison -> new HtmlProcesses(comparison, html).write());
            html.close("details");
        }
        folded("New orders of events (no level): {}", ReportOverview.sequences(report));
        folded(
                "Only in the old version: {}",
                ReportOverview.removed(report).stream()
                        .map(behavior -> Phrase.of("{}: {}", behavior.owner(), FindingWording.step(behavior)))
                        .toList());
    }

    private void folded(String summary, List<Phrase> items) {
        if (!items.isEmpty()) {
            html.details(false, Phrase.of(summary, items.size()))
                    .list(items.stream().limit(SHOWN_PER_LIST).toList());
            rest(items.size());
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
        PackageSummaries accounts = new PackageSummaries(report);
        PackageSummaries.byStatus(report)
                .forEach((status, changes) -> html.details(
                                changes.get(0).status() == ChangeStatus.FAILED,
                                Phrase.of(status + ": {}", changes.size()))
                        .list(changes.stream().map(accounts::line).toList())
                        .close("details"));
    }

    private void section(String heading, List<Phrase> items) {
        if (!items.isEmpty()) {
            html.element("h2", "", heading).list(items);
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
