package dev.behaviorlock.npm.review;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.FailureReason;
import dev.behaviorlock.api.isolation.Limits;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.engine.UnobservableVersion;
import dev.behaviorlock.npm.PackageRef;
import dev.behaviorlock.npm.testing.FixturePackage;
import dev.behaviorlock.npm.testing.TestRegistry;
import dev.behaviorlock.report.ReportFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class UnobservableTest extends ProjectFixture {
    private static final FixturePackage GONE = FixturePackage.named("gone", "1.0.0");
    private static final LocalDate LATER = LocalDate.of(2999, 1, 1);

    private Path headWithout(FixturePackage unpublished, FixturePackage... others) {
        registry.publish(others);
        return write(
                home.resolve("head/package-lock.json"),
                Lockfiles.NPM.of(
                        Stream.concat(Stream.of(unpublished), Stream.of(others)).toArray(FixturePackage[]::new)));
    }

    private void list(String id, LocalDate expires) {
        policy = policy.toBuilder()
                .unobservable(List.of(new UnobservableVersion(id, "Unpublished", expires)))
                .build();
    }

    @Test
    void aListedVersionStaysVisibleAndItsDependentsStillRun() throws IOException {
        Path head = headWithout(
                GONE, scripted("user", "1.0.0", looksUp("u.invalid")).dependency("gone", "1.0.0"));
        Report failed = review(base(), head);
        assertFalse(failed.isComplete());
        contains(failed.packages(), "can be listed under `unobservable`");

        list("gone@1.0.0", LATER);
        Report report = review(base(), head);
        assertEquals(List.of("gone - 1.0.0 SKIPPED", "user - 1.0.0 OBSERVED"), rows(report));
        assertEquals(1, report.exitCode(ReviewLevel.HIGH));
        contains(findings(report), "user BL202 u.invalid");
        contains(ReportFormat.MARKDOWN.render(report), "Unpublished");
        contains(report.comparisons().get(0).limitations(), "gone@1.0.0 is known to be unobservable");

        Path lock = write(
                head.resolveSibling("behaviorlock.lock"),
                "version 1\nobserved lifecycle offline\ngone\n  BL301 process.exec make\n");
        assertTrue(with(instance -> instance.lock(head)).isComplete());
        contains(Files.readString(lock), "gone\n  BL301 process.exec make\n\nuser\n");
    }

    @Test
    void theListExcusesNothingElse() {
        list("gone@1.0.0", LocalDate.of(2001, 1, 1));
        Report expired = review(base(), headWithout(GONE));
        assertFalse(expired.isComplete());
        contains(expired.packages(), "only until 2001-01-01");

        list("gone@1.0.0", LATER);
        assertFalse(review(base(), headWithout(FixturePackage.named("gone", "1.0.1")))
                .isComplete());
        FixturePackage elsewhere =
                FixturePackage.named("gone", "1.0.0").field("resolved", registry.url() + "other/-/other-1.0.0.tgz");
        assertFalse(review(base(), headWithout(elsewhere)).isComplete());

        registry.publish(GONE).serve(TestRegistry.tarballPath(GONE), elsewhere.tarball());
        assertEquals(
                Optional.of(FailureReason.WRONG_DIGEST),
                review(base(), headWithout(GONE)).packages().get(0).failureReason());
    }

    @Test
    void whatARunShowedBeforeItWasCutStillCounts() {
        policy = policy.toBuilder()
                .limits(Limits.builder().outputBytes(1024).build())
                .build();
        list("loud@1.0.0", LATER);
        Path loud = head(
                scripted("loud", "1.0.0", READS_NPMRC + "; for (;;) require('fs').writeSync(1, 'x'.repeat(4096))"));
        Report report = review(base(), loud);
        assertEquals(List.of("loud - 1.0.0 SKIPPED"), rows(report));
        assertEquals(1, report.exitCode(ReviewLevel.CRITICAL));
        List.of(ReportFormat.values()).forEach(format -> contains(format.render(report), "BL100"));

        assertTrue(review(loud, project("next", Lockfiles.NPM, scripted("loud", "2.0.0", "")))
                .isComplete());
    }

    @Test
    void anOldVersionThatIsCutShortLeavesFindingsInAReviewAndInADiff() {
        policy = policy.toBuilder()
                .limits(Limits.builder().outputBytes(1024).build())
                .build();
        String endless = "; for (;;) require('fs').writeSync(1, 'x'.repeat(4096))";
        Path base = base(scripted("loud", "1.0.0", READS_NPMRC + endless));
        Path head = head(scripted("loud", "2.0.0", READS_NPMRC));
        for (Report report : List.of(
                review(base, head),
                with(lock -> lock.diff(PackageRef.parse("loud@1.0.0"), PackageRef.parse("loud@2.0.0"))))) {
            assertEquals(1, report.exitCode(ReviewLevel.HIGH));
            assertEquals(List.of("loud BL100 $HOME/.npmrc", "loud BL700 node s.js"), findings(report));
            contains(report.comparisons().get(0).limitations(), "loud@1.0.0 could not be observed to the end");
        }
    }

    @Test
    void anUnchangedPackageThatIsGoneIsLeftOutAndNamed() {
        FixturePackage gone = FixturePackage.named("gone", "1.0.0").dependency("leaf", "*");
        FixturePackage[] before = {
            scripted("user", "1.0.0", "").dependency("gone", "1.0.0"), FixturePackage.named("leaf", "1.0.0")
        };
        registry.publish(before);
        Path base = write(home.resolve("base/package-lock.json"), Lockfiles.NPM.of(gone, before[0], before[1]));
        FixturePackage user = scripted("user", "1.0.1", looksUp("u.invalid")).dependency("gone", "1.0.0");
        Report report = review(base, headWithout(gone, user, FixturePackage.named("leaf", "1.0.1")));
        assertEquals(
                List.of("gone 1.0.0 1.0.0 SKIPPED", "leaf 1.0.0 1.0.1 NO_SCRIPT", "user 1.0.0 1.0.1 OBSERVED"),
                rows(report));
        assertEquals(List.of("user BL202 u.invalid"), findings(report));
        contains(
                report.comparisons().get(0).limitations(),
                "gone@1.0.0 did not change and the registry no longer has it");
    }
}
