package dev.behaviorlock.npm.review;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.isolation.Limits;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.engine.run.Engine;
import dev.behaviorlock.npm.BehaviorLock;
import dev.behaviorlock.npm.PackageRef;
import dev.behaviorlock.npm.testing.FixturePackage;
import dev.behaviorlock.report.ReportFormat;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Trouble of our own, or of the host, is never shown as the package's result. */
class IncompleteRunTest extends ProjectFixture {
    private static final FixturePackage QUIET = scripted("kit", "1.0.0", "");

    private Report diff(FixturePackage newer, Limits.Builder limits) {
        registry.publish(QUIET, newer);
        try (BehaviorLock lock = builder()
                .policy(installScripts().limits(limits.build()).build())
                .build()) {
            return lock.diff(PackageRef.registry("kit", "1.0.0"), PackageRef.registry("kit", newer.version()));
        }
    }

    private static FixturePackage readsNpmrcAfter(String code) {
        return scripted("kit", "1.0.1", "const fs = require('fs'); try { " + code + "; " + READS_NPMRC + " } catch {}");
    }

    private static List<String> rules(Report report) {
        return report.added().stream()
                .map(finding -> finding.ruleId().toString())
                .toList();
    }

    private static void assertIncomplete(Report report, String cause) {
        assertFalse(report.isComplete());
        contains(report.comparisons().get(0).limitations(), cause);
        assertFalse(rules(report).contains("BL603") || rules(report).contains("BL703"), rules(report)::toString);
    }

    @Test
    void aScriptThatRanOutOfDescriptorsIsIncompleteInEveryFormat() {
        FixturePackage greedy = readsNpmrcAfter("for (let i = 0; i < 200; i++) fs.openSync('package.json')");
        Report report = diff(greedy, Limits.builder().descriptors(100));
        assertIncomplete(report, "raise limits.descriptors");
        for (ReportFormat format : List.of(ReportFormat.values())) {
            contains(format.render(report), "The descriptor limit of");
        }
        Report roomy = diff(greedy, Limits.builder().descriptors(400));
        assertTrue(roomy.isComplete());
        assertEquals(ReviewLevel.CRITICAL, roomy.highestReviewLevel());
    }

    @Test
    @Tag("exhaustive")
    void soIsOneThatHadNoDescriptorLeftForAChild() {
        String code = "require('child_process').execFileSync('true', {stdio: 'ignore'}); process.stderr;"
                + "const top = fs.openSync('package.json'); for (let i = top; i < 99; i++) fs.openSync('package.json');"
                + "require('child_process').execFileSync('true')";
        assertIncomplete(diff(readsNpmrcAfter(code), Limits.builder().descriptors(100)), "descriptor limit of 100");
    }

    @Test
    @Tag("exhaustive")
    void soIsOneThatWasRefusedALargeFile() {
        FixturePackage writer = scripted("kit", "1.0.1", "require('fs').writeFileSync('big', Buffer.alloc(3 << 20))");
        assertIncomplete(diff(writer, Limits.builder().fileBytes(1 << 20)), "file size limit of 1 MiB");
    }

    @Test
    @Tag("exhaustive")
    void soIsOneThatWasRefusedAProcess() {
        String code = "const all = Array.from({length: 40}, () => require('child_process').spawn('sleep', ['60'])"
                + ".on('error', () => {})); all.forEach(child => child.pid && child.kill('SIGKILL'))";
        assertIncomplete(diff(scripted("kit", "1.0.1", code), Limits.builder().processes(24)), "process limit of 24");
    }

    @Test
    @Tag("exhaustive")
    void soIsOneThatFoundTheDiskFull() {
        FixturePackage filler = readsNpmrcAfter("fs.writeFileSync('/tmp/big', Buffer.alloc(9 << 20))");
        assertIncomplete(diff(filler, Limits.builder().diskBytes(8 << 20)), "limit of 8 MiB");
    }

    @Test
    void aProcessThatWeKilledAtTheTimeOutIsNoSurvivor() {
        FixturePackage endless = scripted("kit", "1.0.1", "setInterval(() => {}, 1000)");
        assertIncomplete(diff(endless, Limits.builder().wallTime(Duration.ofSeconds(1))), "wall time");
    }

    @Test
    void aScriptMayKillItsOwnChildren() {
        String code = "const {spawn} = require('child_process'); spawn('sleep', ['60']).kill('SIGKILL');"
                + "spawn('sleep', ['60']).kill(); process.kill(process.pid, 'SIGKILL')";
        Report report = diff(scripted("kit", "1.0.1", code), Limits.builder());
        assertTrue(
                report.isComplete(),
                () -> report.comparisons().get(0).limitations().toString());
        assertTrue(rules(report).contains("BL703"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"SIGKILL", "SIGTERM"})
    void aRunThatASignalFromOutsideEndedIsIncompleteAndNotCached(String signal) throws Exception {
        String seconds = "600." + System.nanoTime();
        FixturePackage waiting =
                FixturePackage.named("kit", "1.0.1").script("postinstall", "sleep " + seconds + "; true");
        for (int run = 0; run < 2; run++) {
            CompletableFuture<Report> report = CompletableFuture.supplyAsync(() -> diff(waiting, Limits.builder()));
            while (!report.isDone()) {
                ProcessHandle.current()
                        .descendants()
                        .filter(process ->
                                process.info().arguments().map(List::of).equals(Optional.of(List.of(seconds))))
                        .forEach(signal.equals("SIGKILL") ? ProcessHandle::destroyForcibly : ProcessHandle::destroy);
                Thread.sleep(50);
            }
            assertIncomplete(report.get(), signal + " from outside the sandbox");
            String cached = "Old version: The observation came from the cache";
            assertEquals(run == 1, ReportFormat.TEXT.render(report.get()).contains(cached));
        }
    }

    @Test
    @Tag("exhaustive")
    void pastTheLimitOfBehaviorsASecretIsStillSeenAndTheEvidenceKept() {
        registry.publish(QUIET, readsNpmrcAfter("""
                const word = (i) => i.toString(20).replace(/./g, (c) => 'ghijklmnopqrstuvwxyz'[parseInt(c, 20)]);
                for (let i = 0; i < 101000; i++) fs.existsSync('/work/p_' + word(i))"""));
        policy = installScripts()
                .limits(Limits.builder().wallTime(Duration.ofMinutes(10)).build())
                .build();
        Path kept = home.resolve("kept");
        Report report =
                with(lock -> lock.diff(PackageRef.registry("kit", "1.0.0"), PackageRef.registry("kit", "1.0.1"), kept));
        assertIncomplete(report, "more than 100,000 distinct behaviors");
        assertEquals("BL100", rules(report).get(0));
        assertEquals(
                report.comparisons().get(0).candidate(),
                Engine.store().read(kept.resolve("candidate.profile.json")).profile());
    }
}
