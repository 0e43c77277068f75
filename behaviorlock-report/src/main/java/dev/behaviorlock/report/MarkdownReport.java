package dev.behaviorlock.report;

import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ReviewLevel;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/**
 * The report as a pull request comment. Each section has a share of the comment's size, so that a flood of findings
 * cannot push out what was not observed.
 */
final class MarkdownReport {
    private static final int DECISIONS_BYTES = 6_000;
    private static final int FINDINGS_BYTES = 15_000;
    private static final int PACKAGES_BYTES = 10_000;
    private static final int LARGE_BYTES = 4_500;
    private static final int SMALL_BYTES = 1_800;
    private static final int SHOWN_PER_RULE = 10;
    private static final int SHOWN_OTHERWISE = 3;
    private static final int SHOWN_FUNCTIONS = 25;
    private static final int TITLE_LENGTH = 60;
    private static final int TEXT_LENGTH = 200;
    private static final int SENTENCE_LENGTH = 400;

    /** Some lines that stand for this many things. A heading stands for none. */
    private record Block(String text, int things) {}

    private final Report report;
    private final RenderOptions options;
    private final StringBuilder out = new StringBuilder();

    MarkdownReport(Report report, RenderOptions options) {
        this.report = report;
        this.options = options;
    }

    String render() {
        out.append("## BehaviorLock: ")
                .append(MarkdownEscaping.of(ReportOverview.title(report).shorten(TITLE_LENGTH)))
                .append("\n\n");
        out.append("**Result: ")
                .append(Headline.of(report, options.threshold()).text())
                .append("**\n");
        int share = DECISIONS_BYTES;
        for (PackageDecision.Section section : PackageDecision.sections(report, options)) {
            section(section.heading(), decisions(section.decisions()), share);
            share = SMALL_BYTES;
        }
        section("Notes", items(ReportOverview.notes(report)), SMALL_BYTES);
        List<ReportedFinding> added = ReportedFinding.added(report);
        open(FindingStanding.OPEN.among(added));
        for (FindingStanding standing : FindingStanding.excused()) {
            List<ReportedFinding> entries = standing.among(added);
            String heading = capitalized(standing.words()) + " (no effect on the exit code): " + entries.size();
            if (standing == FindingStanding.ACCEPTED_NOW) {
                section(heading, findings(entries, true), SMALL_BYTES * 2);
            } else {
                folding(heading, findings(entries, true), SMALL_BYTES);
            }
        }
        section("What was not observed", items(LimitationList.folded(report)), LARGE_BYTES);
        receipts();
        packages();
        folding(
                "In both versions (no effect on the exit code)",
                findings(ReportedFinding.unchanged(report), false),
                SMALL_BYTES);
        folding("New orders of events (no level)", items(ReportOverview.sequences(report)), SMALL_BYTES / 2);
        folding("What was observed", observed(), SMALL_BYTES / 2);
        return out.toString();
    }

    /** What is to be pasted stands in an indented fence, where GitHub offers to copy it. */
    private static List<Block> decisions(List<PackageDecision> decisions) {
        List<Block> blocks = new ArrayList<>();
        for (PackageDecision decision : decisions) {
            blocks.add(item(
                    0,
                    1,
                    "**{}** {}: {}",
                    Phrase.of(capitalized(decision.label())),
                    decision.subject(),
                    decision.what()));
            if (decision.waivers().leftOut() > 0) {
                blocks.add(item(1, 0, "{}", decision.waivers().caveat()));
            }
            List<String> all = decision.waivers().entries();
            if (!decision.command().isEmpty()) {
                blocks.add(new Block(
                        "\n  If that is expected, run:\n" + MarkdownEscaping.fenced(List.of(decision.command())), 0));
            } else if (!all.isEmpty()) {
                List<String> waivers = all.stream().limit(SHOWN_PER_RULE).toList();
                String more =
                        waivers.size() < all.size() ? ", and the rest that the text report lists with --verbose" : "";
                blocks.add(new Block(
                        "\n  <details><summary>If that is expected, add these to the policy's waivers" + more
                                + "</summary>\n\n"
                                + MarkdownEscaping.fenced(
                                        List.of(String.join(",\n", waivers).split("\n", -1))) + "\n  </details>\n\n",
                        0));
            }
        }
        return blocks;
    }

    /** Findings that need a review are shown, and the others folded or counted. */
    private void open(List<ReportedFinding> entries) {
        List<Block> pressing = new ArrayList<>();
        List<Block> lesser = new ArrayList<>();
        List<String> folded = new ArrayList<>();
        Phrase unlisted = Phrase.EMPTY;
        for (ReviewLevel level : List.of(ReviewLevel.CRITICAL, ReviewLevel.HIGH, ReviewLevel.MEDIUM, ReviewLevel.LOW)) {
            List<ReportedFinding> ofLevel =
                    entries.stream().filter(entry -> entry.level() == level).toList();
            if (ofLevel.isEmpty()) {
                continue;
            }
            if (level == ReviewLevel.LOW && !options.listsLow()) {
                unlisted = FindingWording.lowFindings(ofLevel);
                continue;
            }
            boolean shown = options.needsReview(level) || (ReportOverview.isOnePair(report) && pressing.isEmpty());
            if (!shown) {
                folded.add(Phrase.count(ofLevel.size(), level.id() + " finding").raw());
            }
            List<Block> blocks = shown ? pressing : lesser;
            blocks.add(new Block("\n### " + capitalized(level.id()) + "\n", 0));
            blocks.addAll(findings(ofLevel, true));
        }
        int before = out.length();
        fit(pressing, FINDINGS_BYTES);
        folding(String.join(" and ", folded), lesser, out.length() == before ? FINDINGS_BYTES : LARGE_BYTES);
        if (!unlisted.isEmpty()) {
            out.append("\nNot listed: ").append(MarkdownEscaping.of(unlisted)).append(".\n");
        }
    }

    private List<Block> findings(List<ReportedFinding> entries, boolean withEvidence) {
        List<Block> blocks = new ArrayList<>();
        for (FindingGroup group : FindingGroup.of(entries, report)) {
            blocks.add(new Block("\n" + MarkdownEscaping.of(group.heading().shorten(TEXT_LENGTH)) + "\n\n", 0));
            for (List<ReportedFinding> run : group.runs()) {
                ReportedFinding first = run.get(0);
                boolean underItsLevel = withEvidence && first.finding().isOpen();
                blocks.add(item(
                        0, 0, "**{}** {}", first.finding().ruleId(), FindingWording.reason(first, !underItsLevel)));
                int most = first.level().reaches(ReviewLevel.HIGH) ? SHOWN_PER_RULE : SHOWN_OTHERWISE;
                int shown = options.verbose() ? run.size() : Math.min(run.size(), most);
                for (int i = 0; i < shown; i++) {
                    ReportedFinding entry = run.get(i);
                    blocks.add(
                            i > 0 && entry.interprets(run.get(i - 1))
                                    ? item(
                                            2,
                                            1,
                                            "through {}, {}",
                                            entry.behavior().target(),
                                            FindingWording.evidence(entry.behavior()))
                                    : finding(entry, withEvidence));
                }
                if (shown < run.size()) {
                    blocks.add(item(1, run.size() - shown, "and {} more", run.size() - shown));
                }
            }
        }
        return blocks;
    }

    private static Block finding(ReportedFinding entry, boolean withEvidence) {
        List<Phrase> lines = new ArrayList<>();
        if (withEvidence) {
            entry.source()
                    .ifPresent(source -> lines.add(
                            source.text().isBlank()
                                    ? FindingWording.place(source)
                                    : Phrase.of(
                                            "{}: {}",
                                            FindingWording.place(source),
                                            source.text().strip())));
            lines.addAll(FindingWording.details(entry));
            Phrase evidence = FindingWording.evidence(entry.behavior());
            lines.add(entry.finding()
                    .evidenceText()
                    .map(line ->
                            Phrase.of("{}: {}", evidence, FindingWording.excerpt(line, entry.behavior(), TEXT_LENGTH)))
                    .orElse(evidence));
        }
        Phrase act = Phrase.quote(FindingWording.act(entry.behavior()))
                .noting(Phrase.join("; ", FindingWording.labels(entry)));
        StringBuilder text =
                new StringBuilder(item(1, 1, "{}", act.shorten(TEXT_LENGTH)).text());
        lines.forEach(
                line -> text.append(item(2, 1, "{}", line.shorten(TEXT_LENGTH)).text()));
        return new Block(text.toString(), 1);
    }

    private void receipts() {
        ReceiptSummaries receipts = new ReceiptSummaries(report);
        List<ReceiptSummaries.PackageReceipt> listed = receipts.notable(report);
        List<Block> blocks = new ArrayList<>();
        if (!receipts.personas().isEmpty()) {
            blocks.add(item(0, 1, "{}", receipts.personas()));
        }
        for (ReceiptSummaries.PackageReceipt one : listed) {
            blocks.add(item(0, 1, "{}", one.summary()));
            one.notRun(listed.size() == 1 ? SHOWN_FUNCTIONS : SHOWN_OTHERWISE)
                    .forEach(function -> blocks.add(item(1, 1, "{}", function)));
            if (report.packages().isEmpty()) {
                one.files(SHOWN_PER_RULE).forEach(files -> blocks.add(item(1, 1, "{}", files)));
            }
        }
        folding(
                Phrase.join(": ", List.of(Phrase.of("Changed code"), receipts.total()))
                        .raw(),
                blocks,
                LARGE_BYTES);
    }

    private void packages() {
        PackageSummaries accounts = new PackageSummaries(report);
        List<String> counts = new ArrayList<>();
        List<Block> blocks = new ArrayList<>();
        PackageSummaries.byStatus(report).forEach((status, changes) -> {
            counts.add(changes.size() + " " + status);
            blocks.add(new Block("\n" + capitalized(status) + ":\n\n", 0));
            PackageSummaries.byReason(changes).forEach((reason, alike) -> {
                if (accounts.shareOneLine(alike)) {
                    blocks.add(item(0, alike.size(), "{}", PackageSummaries.oneLine(reason, alike)));
                } else {
                    alike.forEach(change -> blocks.add(item(0, 1, "{}", accounts.line(change))));
                }
            });
        });
        folding("Packages: " + String.join(", ", counts), blocks, PACKAGES_BYTES);
    }

    private List<Block> observed() {
        List<Block> blocks = new ArrayList<>();
        ReportOverview.observed(report).forEach((setting, lines) -> {
            blocks.add(item(0, 1, "{}", setting));
            int shown = Math.min(lines.size(), report.packages().isEmpty() ? SHOWN_PER_RULE : SHOWN_OTHERWISE);
            lines.subList(0, shown).forEach(line -> blocks.add(item(1, 1, "{}", line.shorten(TEXT_LENGTH))));
            if (shown < lines.size()) {
                blocks.add(item(1, lines.size() - shown, "and {} more", lines.size() - shown));
            }
        });
        return blocks;
    }

    private static List<Block> items(List<Phrase> sentences) {
        return sentences.stream().map(sentence -> item(0, 1, "{}", sentence)).toList();
    }

    private static Block item(int depth, int things, String template, Object... values) {
        String text = MarkdownEscaping.of(Phrase.of(template, values).shorten(SENTENCE_LENGTH));
        return new Block("  ".repeat(depth) + "- " + text + "\n", things);
    }

    private void section(String heading, List<Block> blocks, int bytes) {
        if (!blocks.isEmpty()) {
            out.append("\n### ").append(heading).append(blocks.get(0).text().startsWith("\n") ? "\n" : "\n\n");
            fit(blocks, bytes);
        }
    }

    private void folding(String summary, List<Block> blocks, int bytes) {
        if (!blocks.isEmpty()) {
            out.append("\n<details><summary>").append(summary).append("</summary>\n");
            out.append(blocks.get(0).text().startsWith("\n") ? "" : "\n");
            fit(blocks, bytes);
            out.append("\n</details>\n");
        }
    }

    /** Writes whole blocks while they fit, and counts what the rest stand for. */
    private void fit(List<Block> blocks, int bytes) {
        int room = bytes;
        int leftOut = 0;
        for (Block block : blocks) {
            room -= room < 0 ? 0 : block.text().getBytes(StandardCharsets.UTF_8).length;
            if (room >= 0) {
                out.append(block.text());
            } else {
                leftOut += block.things();
            }
        }
        if (leftOut > 0) {
            out.append("\n**").append(leftOut).append(" more did not fit here.** The JSON report has them all.\n");
        }
    }

    private static String capitalized(String words) {
        return Character.toUpperCase(words.charAt(0)) + words.substring(1);
    }
}
