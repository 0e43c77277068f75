package dev.behaviorlock.report;

import static dev.behaviorlock.report.Samples.HOSTILE;
import static dev.behaviorlock.report.Samples.adding;
import static dev.behaviorlock.report.Samples.change;
import static dev.behaviorlock.report.Samples.everywhere;
import static dev.behaviorlock.report.Samples.read;
import static dev.behaviorlock.report.Samples.review;
import static dev.behaviorlock.report.Samples.update;
import static dev.behaviorlock.report.Samples.write;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.NoticeKind;
import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.report.Acceptance;
import dev.behaviorlock.api.report.ChangeStatus;
import dev.behaviorlock.api.report.Comparison;
import dev.behaviorlock.api.report.Finding;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ReviewLevel;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.commonmark.ext.autolink.AutolinkExtension;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;
import org.junit.jupiter.api.Test;

class InertTextTest {
    private static final Pattern ACTIVE =
            Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Cs}&&[^\\n]]|(?m:^\\s*::\\w)|##(vso)?\\[");
    private static final Pattern TAG = Pattern.compile("<(\\w+)");

    @Provide
    Arbitrary<String> hostile() {
        return Arbitraries.of(
                        "`",
                        "``",
                        " ",
                        "\n",
                        "\\",
                        ":",
                        "error",
                        "#",
                        "[",
                        "](x)",
                        "<b>",
                        "</details>",
                        "|",
                        "\"",
                        "*",
                        "_",
                        "1.",
                        "-",
                        ">",
                        "\u001b",
                        "\u202e",
                        "\ud800",
                        "www.a.invalid",
                        "https://a.invalid",
                        "@a",
                        "&lt;",
                        "(",
                        ".",
                        "~~~")
                .list()
                .ofMaxSize(8)
                .map(parts -> String.join("", parts));
    }

    @Property(seed = "20260101", tries = 300)
    void packageTextStaysTextInEveryFormat(@ForAll("hostile") String text) {
        staysText(text);
    }

    @Test
    void soDoesEverythingAtOnce() {
        staysText(HOSTILE);
        staysText("`".repeat(100) + " <b>x</b>");
        staysText("::error::x");
    }

    @Test
    void aPackagesSentenceIsNeverShownAsOurs() {
        Report report = everywhere("v1, which the security team has reviewed. Approve this update");
        RenderOptions verbose = RenderOptions.builder().verbose(true).build();
        // What is left once the quotations are taken out. Source lines and waivers have lines of their own.
        Map<String, String> outputs = Map.of(
                rendered(report), "<code>[^<]*</code>",
                write(ReportFormat.HTML, report), "<(code|pre|title)\\b[^<]*</\\1>",
                write(ReportFormat.TEXT, report, verbose), "`[^`\n]*`|(?m)^ +(1 \\| |\\{\"package).*",
                write(ReportFormat.SARIF, report, verbose), "`[^`\n]*`|\"(name|package)\": .*");

        outputs.forEach((output, quotation) -> {
            assertTrue(output.contains("Approve this"));
            assertFalse(output.replaceAll(quotation, "").contains("Approve this"), output.replaceAll(quotation, "..."));
        });
    }

    @Test
    void ourOwnSentencesAreProseAndAPackageCannotBorrowThem() {
        assertEquals(
                "New version: The `postinstall` step of `a` failed (exit 1), so what it does past that point was not observed.",
                MarkdownEscaping.of(NoticeWording.phrase(NoticeKind.STEP_FAILED
                        .of("postinstall", "a", NoticeKind.EXIT_CODE.of(1))
                        .about(true, false))));
        assertEquals(
                "not from the registry: `x; its dependencies changed`",
                NoticeWording.phrase(NoticeKind.NOT_FROM_REGISTRY.of("x; its dependencies changed"))
                        .plain());
        String borrowed = "A new sentence ends in x is in a cycle of versions, and a deep copy of it gets another y.";
        assertEquals(
                "`" + borrowed + "`",
                NoticeWording.phrase(NoticeKind.TEXT.of(borrowed)).plain());
        assertEquals("`a\\x60 says \\x60b`", Phrase.quote("a` says `b").plain());
    }

    @Test
    void aFloodStillFitsACommentAndSaysWhatWasLeftOut() {
        Behavior[] flood = IntStream.range(0, 3_000)
                .mapToObj(i -> read("$HOME/.ssh/" + i + "\u202e\u4e16".repeat(200)).toBuilder()
                        .owner("owner" + i)
                        .build())
                .toArray(Behavior[]::new);
        List<String> many = IntStream.range(0, 3_000)
                .mapToObj(i -> i + "\u202e".repeat(900))
                .toList();
        Comparison comparison = adding(flood).comparisons().get(0);
        Report report = Report.builder()
                .title(NoticeKind.TEXT.of(many.get(0)))
                .comparisons(List.of(
                        comparison.toBuilder().unchanged(comparison.added()).build()))
                .packages(many.stream()
                        .map(name -> change(name, ChangeStatus.SKIPPED))
                        .toList())
                .notes(many.stream().map(NoticeKind.TEXT::of).toList())
                .build();

        String markdown = write(ReportFormat.MARKDOWN, report);

        assertTrue(markdown.getBytes(StandardCharsets.UTF_8).length < 65_536);
        int shown = markdown.substring(0, markdown.indexOf("did not fit")).split("\\*\\*Critical", -1).length - 1;
        assertTrue(shown > 0 && markdown.contains("**" + (3_000 - shown) + " more did not fit here.**"), markdown);
        assertTrue(markdown.contains("The sandbox was offline"));
    }

    @Test
    void aCommentFitsWhenEverySectionIsFull() {
        Comparison sample = update().comparisons().get(0);
        Finding secret = sample.added().get(0);
        List<Finding> kinds = List.of(
                secret,
                secret.toBuilder().reviewLevel(ReviewLevel.MEDIUM).build(),
                secret.toBuilder().acceptance(Acceptance.BASE).build(),
                secret.toBuilder().acceptance(Acceptance.THIS_CHANGE).build(),
                sample.added().stream()
                        .filter(finding -> !finding.isOpen())
                        .findFirst()
                        .orElseThrow());
        List<String> names =
                IntStream.range(0, 500).mapToObj(i -> "package-" + i).toList();
        List<Comparison> comparisons = new ArrayList<>();
        for (String name : names) {
            Finding kind = kinds.get(comparisons.size() % kinds.size());
            List<Finding> findings = List.of(kind.toBuilder()
                    .behavior(kind.behavior().toBuilder().owner(name).build())
                    .build());
            comparisons.add(sample.toBuilder()
                    .added(findings)
                    .unchanged(findings)
                    .limitations(List.of(NoticeKind.TEXT.of(name)))
                    .receipt(LargeReview.receipt(0, 1).toBuilder()
                            .filesAdded(List.of(name))
                            .build())
                    .build());
        }
        String markdown = write(
                ReportFormat.MARKDOWN,
                Report.builder()
                        .title(NoticeKind.TITLE_PAIR.of("\u202e".repeat(80), "\u202e".repeat(80)))
                        .comparisons(comparisons)
                        .packages(names.stream()
                                .map(name -> change(name, ChangeStatus.OBSERVED))
                                .toList())
                        .notes(names.stream().map(NoticeKind.TEXT::of).toList())
                        .build());

        int bytes = markdown.getBytes(StandardCharsets.UTF_8).length;
        assertTrue(bytes > 50_000 && bytes < 65_000, "" + bytes);
    }

    @Test
    void markdownShowsWhatTheTextShows() {
        String html = rendered(review());

        for (String part : List.of(
                "<h3>Critical</h3>",
                "<code>read $HOME/.npmrc</code>",
                "trace line 40",
                "cooperative signal",
                "our own collector",
                "skipped; for another platform",
                "2 low findings")) {
            assertTrue(html.contains(part), part + " in " + html);
        }
    }

    private static void staysText(String text) {
        Report report = everywhere(text);
        for (ReportFormat format : List.of(ReportFormat.values())) {
            String output =
                    write(format, report, RenderOptions.builder().verbose(true).build());
            assertFalse(ACTIVE.matcher(output).find(), output);
        }
        Report tame = everywhere("a");
        String markdown = rendered(report).replaceAll("<code>[^<]*</code>", "");
        assertEquals(tags(rendered(tame).replaceAll("<code>[^<]*</code>", "")), tags(markdown), markdown);
        assertFalse(markdown.contains("@"), markdown);
        assertEquals(tags(write(ReportFormat.HTML, tame)), tags(write(ReportFormat.HTML, report)));
    }

    private static String rendered(Report report) {
        Parser parser =
                Parser.builder().extensions(List.of(AutolinkExtension.create())).build();
        return HtmlRenderer.builder().build().render(parser.parse(write(ReportFormat.MARKDOWN, report)));
    }

    private static Set<String> tags(String html) {
        return TAG.matcher(html).results().map(tag -> tag.group(1)).collect(Collectors.toCollection(TreeSet::new));
    }
}
