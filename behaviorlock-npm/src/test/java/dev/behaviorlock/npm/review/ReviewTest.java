package dev.behaviorlock.npm.review;

import static dev.behaviorlock.npm.testing.FixturePackage.named;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.CancelledException;
import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.api.report.RuleId;
import dev.behaviorlock.api.report.SkipReason;
import dev.behaviorlock.api.report.SourceLocation;
import dev.behaviorlock.engine.Mode;
import dev.behaviorlock.engine.ProgressListener;
import dev.behaviorlock.npm.BehaviorLock;
import dev.behaviorlock.npm.DependencyUpdate;
import dev.behaviorlock.npm.testing.FixturePackage;
import dev.behaviorlock.npm.testing.TestRegistry;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Reviews with the real sandbox. */
class ReviewTest extends ProjectFixture {
    @Test
    void everyKindOfLockfileGivesTheSameFindingsFromOneObservation() {
        FixturePackage untouched = scripted("untouched", "1.0.0", READS_NPMRC);
        FixturePackage idle = named("idle", "1.0.0").dependency("plain", "1.0.0");
        FixturePackage[] before = {
            untouched,
            idle,
            named("plain", "1.0.0"),
            named("gone", "1.0.0"),
            named("docs", "1.0.0"),
            scripted("quiet", "1.0.0", "")
        };
        FixturePackage[] after = {
            untouched,
            idle,
            named("plain", "1.0.0"),
            named("docs", "1.1.0").dependency("stats", "1.0.0"),
            scripted("stats", "1.0.0", looksUp("stats.invalid")),
            scripted("quiet", "1.0.1", "")
        };
        for (Lockfiles kind : Lockfiles.values()) {
            Path head = project("head-" + kind, kind, after);
            Report report = review(project("base-" + kind, kind, before), head);

            assertEquals(List.of("stats BL202 stats.invalid", "stats BL700 node s.js"), findings(report), kind::name);
            assertEquals(
                    List.of(
                            "docs 1.0.0 1.1.0 NO_SCRIPT",
                            "gone 1.0.0 - SKIPPED",
                            "quiet 1.0.0 1.0.1 OBSERVED",
                            "stats - 1.0.0 OBSERVED"),
                    rows(report));
            assertEquals(1, report.exitCode(ReviewLevel.HIGH));
            SourceLocation location = report.added().get(0).location().orElseThrow();
            assertEquals("head-" + kind + "/" + kind.file, location.file());
            contains(kind.of(after).lines().toList().get(location.line() - 1), "stats");
            boolean first = kind == Lockfiles.NPM;
            assertEquals(
                    first ? 3 : 0,
                    progress.stream()
                            .filter(line -> line.startsWith("observing"))
                            .count());
            assertEquals(!first, report.packages().get(3).cached());
            // Yarn 1 records no peers, so from then on the unchanged tarballs have been read too.
            assertEquals(kind.compareTo(Lockfiles.YARN) >= 0 ? 7 : 4, registry.count(".tgz"), kind::name);
        }
    }

    @Test
    void movingToAnotherPackageManagerChangesNothing() {
        FixturePackage[] same = {scripted("a", "1.0.0", READS_NPMRC).dependency("b", "1.0.0"), named("b", "1.0.0")};
        for (Lockfiles kind : Lockfiles.values()) {
            assertEquals(List.of(), rows(review(base(same), project("head-" + kind, kind, same))), kind::name);
        }
    }

    @Test
    void anUnchangedScriptIsObservedWhenADistantDependencyChanges() {
        FixturePackage top = scripted("top", "1.0.0", "require('middle')").dependency("middle", "1");
        FixturePackage middle = named("middle", "1.0.0").dependency("leaf", "1").file("index.js", "require('leaf')");
        Report report = review(
                base(top, middle, named("leaf", "1.0.0").file("index.js", "")),
                head(top, middle, named("leaf", "1.0.1").file("index.js", READS_NPMRC)));
        assertEquals(List.of("top BL100 $HOME/.npmrc"), findings(report));
        assertEquals(List.of("leaf 1.0.0 1.0.1 NO_SCRIPT", "top 1.0.0 1.0.0 OBSERVED"), rows(report));
    }

    @Test
    void aDependencysFindingIsReportedOnceAndAnOldOneNotAtAll() {
        FixturePackage old = scripted("old", "1.0.0", READS_NPMRC);
        FixturePackage shared = scripted("shared", "1.0.0", looksUp("shared.invalid"));
        Report report = review(
                base(old, scripted("a", "1.0.0", "")),
                head(
                        old,
                        shared,
                        scripted("a", "2.0.0", "").dependency("shared", "1").dependency("old", "1"),
                        scripted("b", "1.0.0", "").dependency("shared", "1").dependency("old", "1")));
        assertEquals(
                List.of("b BL700 node s.js", "shared BL202 shared.invalid", "shared BL700 node s.js"),
                findings(report));
    }

    @Test
    void whatAnOldDependencyDoesOnlyInTheNewTreeIsReported() {
        FixturePackage loader = scripted("loader", "1.0.0", "try { require('plugin') } catch {}");
        FixturePackage plugin =
                scripted("plugin", "1.0.0", "").dependency("loader", "1").file("index.js", READS_NPMRC);
        assertEquals(
                List.of("loader BL100 $HOME/.npmrc", "plugin BL700 node s.js"),
                findings(review(base(loader), head(loader, plugin))));
    }

    @Test
    void aBundledScriptAndAnUnrecordedPeerAreFound() {
        FixturePackage peer = named("peer", "1.0.0").file("index.js", looksUp("peer.invalid"));
        FixturePackage outer = named("outer", "1.0.0")
                .entry("peerDependencies", "peer", "1")
                .bundle(scripted("inner", "1.0.0", "require('peer')"));
        Report report = review(project("base", Lockfiles.YARN, peer), project("head", Lockfiles.YARN, peer, outer));
        assertEquals(List.of("inner BL202 peer.invalid", "inner BL700 node s.js"), findings(report));
        assertEquals(
                List.of(),
                report.added().stream()
                        .filter(finding -> finding.location().isEmpty())
                        .toList());
    }

    @Test
    void oneFailureLosesNoOtherFindingAndGivesExitCode2() {
        registry.fail("broken-1.0.0.tgz", 404, 404);
        Report report = review(
                base(),
                head(
                        named("broken", "1.0.0"),
                        scripted("reader", "1.0.0", READS_NPMRC),
                        scripted("needy", "1.0.0", "").dependency("broken", "1")));
        assertEquals(List.of("broken - 1.0.0 FAILED", "needy - 1.0.0 FAILED", "reader - 1.0.0 OBSERVED"), rows(report));
        assertEquals(
                List.of("needy BL700 node s.js", "reader BL100 $HOME/.npmrc", "reader BL700 node s.js"),
                findings(report));
        assertEquals(2, report.exitCode(ReviewLevel.NONE));
    }

    @Test
    void aRunThatIsCutShortHasFailed() {
        policy = policy.toBuilder()
                .limits(policy.limits().toBuilder()
                        .wallTime(Duration.ofSeconds(1))
                        .build())
                .build();
        Report report = review(base(), head(scripted("slow", "1.0.0", "setTimeout(() => {}, 60000)")));
        assertEquals(List.of("slow - 1.0.0 FAILED"), rows(report));
        contains(report.packages().get(0).details(), "incomplete");
    }

    @Test
    void withoutTheOldVersionEverythingIsAdded() {
        Path base = write(home.resolve("base/package-lock.json"), Lockfiles.NPM.of(scripted("a", "1.0.0", "")));
        Report report = review(base, head(scripted("a", "1.0.1", "")));
        assertEquals(List.of("a BL700 node s.js"), findings(report));
        contains(report.packages().get(0).details(), "without a@1.0.0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"NPM", "BERRY"})
    void theSameVersionWithOtherBytesIsCritical(Lockfiles kind) {
        Path base = write(home.resolve("base/" + kind.file), kind.of(named("a", "1.0.0")));
        Report report = review(base, project("head", kind, named("a", "1.0.0").file("extra.js", "")));
        assertEquals(List.of("a BL705 a@1.0.0"), findings(report));
        assertEquals(1, report.exitCode(ReviewLevel.CRITICAL));
    }

    @Test
    void aSecondDigestOrOneThatTheRegistryDoesNotServeIsCriticalToo() {
        FixturePackage a = named("a", "1.0.0");
        String other = named("other", "1.0.0").integrity();
        for (String integrity : List.of(other, a.integrity() + " " + other)) {
            Path head = write(
                    home.resolve("head/package-lock.json"), Lockfiles.NPM.of(a).replace(a.integrity(), integrity));
            assertEquals(List.of("a BL705 a@1.0.0"), findings(review(base(a), head)));
        }
    }

    @Test
    void anotherHostIsAFindingAndGetsNoRequest() {
        try (TestRegistry other = TestRegistry.start()) {
            String address = other.url() + "download/a.tgz";
            FixturePackage mirrored =
                    named("mirrored", "1.0.0").field("resolved", other.url() + "mirrored/-/mirrored-1.0.0.tgz");
            Path base = base(named("a", "1.0.0"));
            Report report = review(
                    base,
                    head(
                            named("a", "1.0.0").field("resolved", address),
                            mirrored,
                            scripted("user", "1.0.0", "").dependency("a", "1")));
            assertEquals(List.of("a BL702 a", "user BL700 node s.js"), findings(report));
            assertEquals(
                    List.of("a 1.0.0 1.0.0 SKIPPED", "mirrored - 1.0.0 NO_SCRIPT", "user - 1.0.0 OBSERVED"),
                    rows(report));
            contains(
                    report.comparisons().get(1).limitations(),
                    "a, a dependency of user@1.0.0, does not come from the registry");
            assertEquals(List.of(), other.requests());
        }
    }

    @Test
    void theLockfileDecidesThePlatformAsItDoesForNpm() {
        FixturePackage mac = scripted("mac", "1.0.0", looksUp("mac.invalid"))
                .field("os", List.of("darwin"))
                .field("optional", true);
        Path withMac = head(mac);
        assertEquals(List.of("mac - 1.0.0 SKIPPED"), rows(review(base(), withMac)));
        assertEquals(List.of("mac BL700 node s.js"), findings(review(base(), withMac)));
        contains(findings(review(base(), project("yarn", Lockfiles.YARN, mac))), "mac BL202 mac.invalid");
        FixturePackage binary =
                named("binary", "1.0.0").field("os", List.of("darwin")).field("optional", true);
        assertEquals(List.of("binary - 1.0.0 SKIPPED"), rows(review(base(), project("yarn", Lockfiles.YARN, binary))));

        Path everywhere = write(
                home.resolve("edited/package-lock.json"), Lockfiles.NPM.of(mac).replace("darwin", "linux"));
        assertEquals(List.of("mac BL202 mac.invalid", "mac BL700 node s.js"), findings(review(withMac, everywhere)));
    }

    @Test
    void aPackageWithoutAScriptStillHasItsManifestCompared() {
        Function<String, FixturePackage> shadowing =
                version -> named("tool", version).entry("bin", "node", "x.js").file("x.js", "");
        assertEquals(
                List.of("tool BL704 node"),
                findings(review(base(named("tool", "1.0.0")), head(shadowing.apply("1.1.0")))));
        assertEquals(List.of(), findings(review(base(shadowing.apply("1.1.0")), head(shadowing.apply("1.2.0")))));
    }

    @Test
    void theImportPhaseLoadsPackagesWithoutScripts() {
        policy = policy.toBuilder()
                .phases(List.of(Phase.LIFECYCLE, Phase.IMPORT))
                .build();
        Report report = review(
                base(named("a", "1.0.0").file("index.js", "")),
                head(named("a", "1.0.1").file("index.js", READS_NPMRC), named("types", "1.0.0")));
        assertEquals(List.of("a BL100 $HOME/.npmrc"), findings(report));
        assertEquals(List.of("a 1.0.0 1.0.1 OBSERVED", "types - 1.0.0 SKIPPED"), rows(report));
    }

    @Test
    void aBlockedScriptRunsInNoTreeAndAnOldScriptBlocksNothing() {
        policy = policy.toBuilder()
                .blockedRules(List.of(RuleId.of("BL700")))
                .blockedPackages(List.of("banned"))
                .build();
        FixturePackage old = scripted("old", "1.0.0", "");
        Report report = review(
                base(old, scripted("a", "1.0.0", ""), scripted("b", "1.0.0", "")),
                head(
                        old,
                        named("banned", "1.0.0"),
                        scripted("a", "1.0.1", "").dependency("old", "1"),
                        scripted("b", "1.0.1", "").dependency("fresh", "1"),
                        scripted("fresh", "1.0.0", READS_NPMRC)));
        assertEquals(
                List.of(
                        "a 1.0.0 1.0.1 OBSERVED",
                        "b 1.0.0 1.0.1 FAILED",
                        "banned - 1.0.0 FAILED",
                        "fresh - 1.0.0 FAILED"),
                rows(report));
        assertEquals(List.of("fresh BL700 node s.js"), findings(report));
        assertTrue(
                progress.stream().noneMatch(line -> line.matches("observing (b@1.0.1|fresh).*")), progress::toString);
    }

    @Test
    void staticModeRunsNothingAndSaysSo() {
        policy = policy.toBuilder().mode(Mode.STATIC).build();
        Report report = review(base(), head(scripted("a", "1.0.0", READS_NPMRC)));
        assertEquals(List.of("a BL700 node s.js"), findings(report));
        assertEquals(List.of("a - 1.0.0 SKIPPED"), rows(report));
        assertEquals(
                SkipReason.STATIC_MODE, report.packages().get(0).skipReason().orElseThrow());
    }

    @Test
    void anInterruptStopsTheReviewAndItsThreads() {
        DependencyUpdate update = update(base(), head(scripted("slow", "1.0.0", "setTimeout(() => {}, 100000)")));
        Thread caller = Thread.currentThread();
        ProgressListener interrupter = message -> {
            if (message.startsWith("observing")) {
                caller.interrupt();
            }
        };
        try (BehaviorLock lock = builder().listener(interrupter).build()) {
            assertThrows(CancelledException.class, () -> lock.review(update));
            assertTrue(Thread.interrupted());
        }
        assertEquals(
                List.of(),
                ProcessHandle.current()
                        .descendants()
                        .filter(ProcessHandle::isAlive)
                        .toList());
    }
}
