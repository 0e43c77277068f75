package dev.behaviorlock.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.common.json.JsonValue;
import dev.behaviorlock.engine.run.Engine;
import dev.behaviorlock.evidence.ProfileStore;
import dev.behaviorlock.isolation.vm.guest.Guest;
import dev.behaviorlock.isolation.vm.guest.GuestStore;
import dev.behaviorlock.npm.testing.TestRegistry;
import dev.behaviorlock.report.SavedReport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The files of 2a1a9d5, which also ran changed code, personas and the user's own driver. */
class ReleasedDeepFilesTest extends ReleasedFiles {
    private static final String COMPARE =
            "compare --policy @policy.json --baseline @profiles/baseline%1$s.profile.json --candidate @profiles/candidate%1$s.profile.json";

    ReleasedDeepFilesTest() {
        super("2a1a9d5", "2cb8c61b5afe7495bc0af99afcfad570d7b55c02aef9998a8975ae43f3d18d34");
    }

    @Test
    void aBundleWhosePurlHasMavensColonStillVerifies() throws IOException {
        run("verify --key @../2a1a9d5-maven/maven.pub --subject pkg:maven/org.sample/library@1.0 @../2a1a9d5-maven/maven.bundle")
                .exits(0);
    }

    private TestRegistry registry() throws IOException {
        return registry("deep-1.0.0.tgz", "deep-1.1.0.tgz", "fresh-1.0.0.tgz");
    }

    /** Returns the id, rule and level of every finding, the low ones too, with its line of source. */
    private static Set<String> everyFinding(Report report, Phase phase) {
        Set<String> findings = new TreeSet<>();
        report.added().stream()
                .filter(finding -> finding.phase().equals(phase))
                .forEach(finding -> findings.add(
                        finding.behavior().id() + " " + finding.behavior().target() + " " + finding.ruleId() + " "
                                + finding.reviewLevel() + " " + finding.source()));
        assertFalse(findings.isEmpty());
        return findings;
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "profiles/baseline",
                "profiles/candidate",
                "profiles/baseline.exercise",
                "profiles/candidate.exercise",
                "experiment/profiles/baseline",
                "experiment/profiles/candidate"
            })
    void aProfileValidatesAndKeepsEveryField(String name) throws IOException {
        assertValidatesAndKeepsEveryField(name + ".profile.json");
    }

    @Test
    void profilesCompareUnderThePolicyAsTheReportSays() throws IOException {
        JsonValue scripts = run(COMPARE.formatted("")).exits(1).json();
        Invocation exercise = run(COMPARE.formatted(".exercise")).exits(1);
        JsonValue released = json("report.json");
        assertEquals(findings(released, "lifecycle"), findings(scripts, "lifecycle"));
        assertEquals(findings(released, "exercise"), findings(exercise.json(), "exercise"));
        assertEquals(
                everyFinding(SavedReport.read(file("report.json")).report(), Phase.EXERCISE),
                everyFinding(SavedReport.parse(exercise.out()).report(), Phase.EXERCISE));
        assertEquals(
                5, exercise.json().get("summary").get("changedFunctionsRun").asInt());
        assertKeepsFields(released, scripts, exercise.json());
    }

    @ParameterizedTest
    @ValueSource(strings = {"report.json", "review-report.json", "experiment/report.json"})
    void aReportIsReadBackWithEveryFinding(String name) throws IOException {
        Report report = SavedReport.read(file(name)).report();
        assertEquals(
                json(name).get("added").items().stream()
                        .map(finding -> finding.get("ruleId").asString() + " "
                                + finding.get("reviewLevel").asString() + " "
                                + finding.get("behavior").get("target").asString())
                        .toList(),
                report.added().stream()
                        .map(finding ->
                                finding.ruleId() + " " + finding.reviewLevel().id() + " "
                                        + finding.behavior().target())
                        .toList());
        assertEquals(
                json(name).get("packages").items().size(), report.packages().size());
        assertEquals(1, report.exitCode(ReviewLevel.HIGH));
    }

    @Test
    void bundlesVerifyAndCompare() throws IOException {
        run("verify --key @signer.pub --subject deep@1.1.0 --claim job=nightly @candidate.bundle --commit " + COMMIT)
                .exits(0)
                .prints("policy.json");
        JsonValue report =
                run("compare --policy @policy.json --require-signed --key @signer.pub --baseline @baseline.bundle --candidate @candidate.bundle")
                        .exits(1)
                        .json();
        assertEquals(findings(json("report.json"), "lifecycle"), findings(report, "lifecycle"));
        assertEquals(findings(json("report.json"), "exercise"), findings(report, "exercise"));
    }

    @Test
    void aKeptReviewIsRenderedAgain() throws IOException {
        Invocation review =
                run("review --base @base/package-lock.json --head @head/package-lock.json --deep --from @review --format json")
                        .exits(1);
        JsonValue released = json("review-report.json");
        assertTrue(review.json().get("summary").get("complete").asBoolean());
        assertEquals(findings(released, "lifecycle"), findings(review.json(), "lifecycle"));
        assertEquals(
                everyFinding(SavedReport.read(file("review-report.json")).report(), Phase.EXERCISE),
                everyFinding(SavedReport.parse(review.out()).report(), Phase.EXERCISE));
        assertKeepsFields(released, review.json());
    }

    @Test
    void anExperimentComparesAndComesAgain() throws IOException {
        JsonValue released = json("experiment/report.json");
        JsonValue stored =
                run("compare --policy @experiment/policy.json --baseline @experiment/profiles/baseline.profile.json --candidate @experiment/profiles/candidate.profile.json")
                        .exits(1)
                        .json();
        assertEquals(findings(released, "driver"), findings(stored, "driver"));
        assertKeepsFields(released, stored);

        Path again = home.resolve("again.json");
        run(
                        "capture --package @packages/deep-1.1.0.tgz --driver @experiment/driver.js --policy @experiment/policy.json --output",
                        again)
                .exits(0);
        ProfileStore store = Engine.store();
        assertEquals(
                store.read(file("experiment/profiles/candidate.profile.json"))
                        .profile()
                        .capture()
                        .experiment(),
                store.read(again).profile().capture().experiment());
    }

    @Test
    void theLockStillAcceptsWhatItsPackagesDoAndNoMore() throws IOException {
        assertLockAcceptsAndNoMore(registry(), "--deep", "deep-1.1.0.tgz", ".npmrc");
    }

    @Test
    void aBatchIsReadBackAndNotDoneAgain() throws IOException {
        Path output = Files.copy(file("batch.jsonl"), home.resolve("batch.jsonl"));
        try (TestRegistry registry = registry()) {
            Invocation resumed = run("batch --deep @pairs.tsv --output", output).exits(2);
            assertTrue(resumed.err().contains("2 pairs, 2 of them done earlier; 1 failed"), resumed.err());
            assertEquals(List.of(), registry.requests());
        }
        assertEquals(Files.readAllLines(file("batch.jsonl")), Files.readAllLines(output));
        assertEquals(
                List.of(2, 1),
                SavedReport.readBatch(output).stream()
                        .map(line -> line.report().exitCode(ReviewLevel.CRITICAL))
                        .toList());
    }

    @Test
    void aGuestKeepsEveryValue() {
        Guest guest = new GuestStore(file("guests").toString()).open(GuestStore.DEFAULT);
        assertEquals("6.1.0-cloud-amd64", guest.release());
        assertEquals("sha256:f9dc83785b1629f77c22cdfedf0ddb53afde664debeaa3920bc04f875e4c6ebb", guest.id());
        assertEquals(
                3,
                guest.files().stream().filter(Files::isRegularFile).distinct().count());
        assertEquals(List.of("/usr/local/bin", "/usr/bin", "/bin"), guest.searchDirectories());
        assertEquals(Set.of("node", "npm", "sh"), guest.facts().tools().keySet());
        assertEquals(
                List.of("20.20.2", "glibc", "strace 6.1"),
                List.of(
                        guest.facts().node().version(),
                        guest.facts().libc(),
                        guest.facts().tracer()));
    }
}
