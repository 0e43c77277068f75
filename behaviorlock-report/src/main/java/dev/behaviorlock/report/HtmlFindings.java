package dev.behaviorlock.report;

import dev.behaviorlock.api.report.CodeLocation;
import dev.behaviorlock.api.report.Finding;
import dev.behaviorlock.api.report.Report;
import java.util.List;

/** Writes a finding as a card, with the code that acted beside it. */
record HtmlFindings(Report report, HtmlBuilder html, boolean severalPhases) {
    private static final int CONTEXT_LINES = 40;
    private static final int PARTS = 10;
    private static final int LINE_LENGTH = 400;

    void write(ReportedFinding entry) {
        Finding finding = entry.finding();
        String level = entry.level().id();
        html.open("article", "class", "finding " + level, "data-level", level)
                .open("header")
                .element("span", "badge " + level, level);
        FindingStanding standing = FindingStanding.of(finding);
        if (standing != FindingStanding.OPEN) {
            html.element(
                    "span", standing == FindingStanding.ACCEPTED_NOW ? "badge medium" : "badge low", standing.words());
        }
        html.element("strong", "", Phrase.of("{} {}", finding.ruleId(), FindingWording.reason(entry, false)))
                .element("span", "owner", FindingGroup.heading(entry, severalPhases))
                .close("header")
                .open("div", "class", "sides")
                .open("div")
                .open("p")
                .element("code", "act", FindingWording.act(entry.behavior()));
        FindingWording.labels(entry).forEach(label -> html.element("span", "label", label));
        html.close("p");
        FindingWording.details(entry).forEach(detail -> html.element("p", "detail", detail));
        FindingWording.parts(entry).stream().limit(PARTS).forEach(part -> html.element("p", "detail", part));
        html.close("div");
        entry.source().ifPresent(this::code);
        html.close("div");
        evidence(entry);
        html.close("article");
    }

    private void code(CodeLocation source) {
        html.open("figure")
                .element("figcaption", "quiet", FindingWording.place(source))
                .open("div", "class", "code");
        CodeLocation.Context context = source.context()
                .filter(kept -> source.line() >= kept.line()
                        && source.line() - kept.line() < kept.lines().size())
                .orElse(new CodeLocation.Context(source.line(), List.of(source.text())));
        int own = source.line() - context.line();
        int first = Math.max(0, own - CONTEXT_LINES / 2);
        for (int i = first; i < Math.min(context.lines().size(), first + CONTEXT_LINES); i++) {
            String text = context.lines().get(i);
            // Of a minified line, only the excerpt is sure to show the place.
            boolean hidesPlace =
                    i == own && !FindingWording.shorten(text, LINE_LENGTH).contains(source.text());
            line(context.line() + i, hidesPlace ? source.text() : text, i == own);
        }
        html.close("div").close("figure");
    }

    private void line(int number, String text, boolean acted) {
        html.open("div", "class", acted ? "line acted" : "line")
                .element("span", "quiet", String.valueOf(number))
                .element(
                        "code",
                        "",
                        FindingWording.shorten(text.replace("\t", "  ").stripTrailing(), LINE_LENGTH))
                .close("div");
    }

    /** Where the code is shown, the system call is folded. */
    private void evidence(ReportedFinding entry) {
        Finding finding = entry.finding();
        Phrase techniques = Phrase.some(finding.techniques(), Integer.MAX_VALUE).within("consistent with ATT&CK {}");
        Phrase lockfile = entry.location(report)
                .map(at -> Phrase.of("{} line {}", at.file(), at.line()))
                .orElse(Phrase.EMPTY);
        Phrase where = Phrase.join("; ", FindingWording.evidence(entry.behavior()), lockfile, techniques);
        entry.evidenceText()
                .ifPresentOrElse(
                        line -> html.details(entry.source().isEmpty(), where)
                                .element("pre", "", line)
                                .close("details"),
                        () -> html.element("p", "quiet", where));
    }
}
