package dev.behaviorlock.npm.review;

import static dev.behaviorlock.npm.testing.FixturePackage.named;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.behaviorlock.api.report.Publication;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.Verdict;
import dev.behaviorlock.npm.DependencyUpdate;
import dev.behaviorlock.npm.PackageRef;
import dev.behaviorlock.npm.testing.FixturePackage;
import dev.behaviorlock.report.ReportFormat;
import dev.behaviorlock.report.SavedReport;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Who released an update, from a registry on loopback that answers as npm's does. */
class PublicationTest extends ProjectFixture {
    private static final Instant START = Instant.parse("2024-05-01T10:00:00Z");

    private final List<FixturePackage> before = new ArrayList<>();
    private final List<FixturePackage> after = new ArrayList<>();

    /**
     * Publishes 1.0.0, 1.0.1 and so on, a day apart, and updates from the second to the third. Each is its publisher, with a plus
     * for provenance. "CI" is trusted publishing, and "?" is not named.
     */
    private void history(String name, String... releases) {
        for (int i = 0; i < releases.length; i++) {
            String release = releases[i];
            FixturePackage fixture = named(name, "1.0." + i).file("index.js", "");
            registry.publish(fixture, START.plus(Duration.ofDays(i)), metadata -> describe(metadata, release));
            if (i == 1 || i == 2) {
                (i == 1 ? before : after).add(fixture);
            }
        }
    }

    private static void describe(Map<String, Object> metadata, String release) {
        String publisher = release.replace("+", "");
        if (publisher.equals("CI")) {
            metadata.put("_npmUser", Map.of("name", "GitHub Actions", "trustedPublisher", Map.of("id", "github")));
        } else if (!publisher.equals("?")) {
            metadata.put("_npmUser", Map.of("name", publisher, "email", "someone@example.invalid"));
        }
        if (release.endsWith("+")) {
            Map<Object, Object> dist = new HashMap<>((Map<?, ?>) metadata.get("dist"));
            dist.put(
                    "attestations",
                    Map.of("provenance", Map.of("predicateType", "https://slsa.invalid/provenance/v1")));
            metadata.put("dist", dist);
        }
    }

    private DependencyUpdate updates() {
        return update(lockfile("base", before), lockfile("head", after));
    }

    private Path lockfile(String directory, List<FixturePackage> packages) {
        return write(
                home.resolve(directory).resolve(Lockfiles.NPM.file),
                Lockfiles.NPM.of(packages.toArray(FixturePackage[]::new)));
    }

    private Report review() {
        return with(lock -> lock.review(updates()));
    }

    private static List<String> found(Report report) {
        return report.added().stream()
                .map(finding -> String.join(
                        " ",
                        finding.reviewLevel().id(),
                        finding.ruleId().id(),
                        finding.behavior().owner(),
                        finding.behavior().target()))
                .toList();
    }

    @Test
    void aNewPublisherAndLostProvenanceAreFindingsAndNothingElseIs() {
        history("taken", "ada", "ada", "eve", "eve");
        history("lost", "ada", "CI+", "ada");
        history("returning", "bob", "ada+", "bob+");
        history("trusted", "ada", "ada+", "CI+");
        history("mirrored", "?", "?", "?");
        history("unnamed-before", "?", "?", "ada");
        after.add(named("added", "1.0.0"));
        registry.publish(after.get(after.size() - 1));
        Report report = review();

        assertEquals(
                List.of("medium BL730 lost provenance", "medium BL730 taken eve"),
                found(report).stream().sorted().toList());
        assertEquals(Verdict.WORTH_A_LOOK, report.verdict());
        assertFalse(report.added().get(0).location().isEmpty());
        assertEquals(0, registry.count("/added"));
        String markdown = ReportFormat.MARKDOWN.render(report);
        contains(markdown, "| 2024-05-03 by `eve`, no provenance |");
        contains(markdown, "| 2024-05-03 by `bob`, provenance claimed |");
        contains(markdown, "| 2024-05-03 by trusted publishing, provenance claimed |");
        contains(markdown, "| 2024-05-03, otherwise unknown |");
        contains(markdown, "first release by eve");
        for (ReportFormat format : List.of(ReportFormat.TEXT, ReportFormat.MARKDOWN, ReportFormat.HTML)) {
            contains(format.render(report), "claims, and were not verified");
        }
        assertEquals(
                report.publications(),
                SavedReport.parse(ReportFormat.JSON.render(report)).report().publications());
    }

    @Test
    void aCachedReviewAndAKeptOneAskNothing() {
        history("taken", "ada", "ada", "eve");
        Path kept = home.resolve("kept");
        Report first = with(lock -> lock.review(updates(), kept));
        int requests = registry.requests().size();

        for (Report again : List.of(review(), with(lock -> lock.replay(updates(), kept)))) {
            assertEquals(first.publications(), again.publications());
            assertEquals(List.of("medium BL730 taken eve"), found(again));
        }
        assertEquals(requests, registry.requests().size());
    }

    @Test
    void aDiffShowsTheReleaseOfItsPackage() {
        history("taken", "ada", "ada+", "eve");
        Report report = with(lock -> lock.diff(PackageRef.parse("taken@1.0.1"), PackageRef.parse("taken@1.0.2")));

        assertEquals(
                List.of(new Publication(
                        "taken",
                        "1.0.1",
                        "1.0.2",
                        Optional.of(START.plus(Duration.ofDays(2))),
                        Optional.of("eve"),
                        false,
                        Optional.of(false),
                        true,
                        true)),
                report.publications());
        assertEquals(List.of("medium BL730 taken eve", "medium BL730 taken provenance"), found(report));
        assertEquals(1, report.comparisons().size());
        contains(ReportFormat.TEXT.render(report), "Release of 1.0.2: 2024-05-03 by eve, no provenance");
    }

    @Test
    void whatCannotBeFetchedOrReadIsUnknownAndIsAskedForAgain() {
        history("busy", "ada", "ada", "eve");
        history("garbled", "ada", "ada", "eve");
        history("odd", "ada", "ada", "eve");
        registry.fail("/busy", 503).serve("garbled", "<html>".getBytes(StandardCharsets.UTF_8));
        registry.serve(
                "odd",
                "{\"time\": {\"1.0.2\": \"soon\"}, \"versions\": {\"1.0.2\": {\"_npmUser\": [], \"dist\": 1}}}"
                        .getBytes(StandardCharsets.UTF_8));
        Report report = review();

        assertEquals(
                List.of(
                        Publication.unknown("busy", "1.0.1", "1.0.2"),
                        Publication.unknown("garbled", "1.0.1", "1.0.2"),
                        Publication.unknown("odd", "1.0.1", "1.0.2")),
                report.publications());
        assertEquals(Verdict.QUIET, report.verdict());
        contains(ReportFormat.MARKDOWN.render(report), "| unknown |");
        assertEquals(List.of("medium BL730 busy eve"), found(review()));
    }

    @Test
    @Tag("exhaustive")
    void aRegistryThatNeverAnswersDoesNotHoldUpTheReview() {
        history("silent", "ada", "ada", "eve");
        registry.script("/silent", 1, exchange -> {
            try {
                new CountDownLatch(1).await();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        });

        assertEquals(List.of(Publication.unknown("silent", "1.0.1", "1.0.2")), review().publications());
    }
}
