package dev.behaviorlock.npm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.CancelledException;
import dev.behaviorlock.api.isolation.Availability;
import dev.behaviorlock.api.isolation.IsolatedRunner;
import dev.behaviorlock.api.isolation.Limits;
import dev.behaviorlock.api.isolation.RunRequest;
import dev.behaviorlock.api.isolation.RunResult;
import dev.behaviorlock.api.profile.Capture;
import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.api.profile.StepRecord;
import dev.behaviorlock.api.report.Comparison;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.api.report.RuleId;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.engine.BlockedException;
import dev.behaviorlock.engine.Policy;
import dev.behaviorlock.isolation.tck.machine.WallTimes;
import dev.behaviorlock.npm.testing.FixturePackage;
import dev.behaviorlock.npm.testing.TestRegistry;
import dev.behaviorlock.report.RenderOptions;
import dev.behaviorlock.report.ReportFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The front door, with the real sandbox and a loopback registry. */
class BehaviorLockTest {
    private static final FixturePackage PLAIN = FixturePackage.named("sample", "1.0.0");
    private static final FixturePackage READER =
            script("1.1.0", "require('fs').readFileSync(require('os').homedir() + '/.npmrc')");

    private final List<String> progress = new CopyOnWriteArrayList<>();
    private final TestRegistry registry = TestRegistry.start().publish(PLAIN, READER);

    @TempDir
    Path home;

    private static FixturePackage script(String version, String source) {
        return FixturePackage.named("sample", version)
                .script("postinstall", "node setup.js")
                .file("setup.js", source);
    }

    @BeforeEach
    void configure() throws IOException {
        Files.writeString(home.resolve(".npmrc"), registry.npmrc());
    }

    @AfterEach
    void stop() {
        registry.close();
    }

    private BehaviorLock.Builder builder() {
        return BehaviorLock.builder()
                .environment(Map.of("HOME", home.toString(), "PATH", System.getenv("PATH")))
                .policy(Policy.builder().phases(List.of(Phase.LIFECYCLE)).build())
                .listener(progress::add);
    }

    private Report diff(BehaviorLock.Builder builder, FixturePackage older, FixturePackage newer) {
        registry.publish(older, newer);
        progress.clear();
        try (BehaviorLock lock = builder.build()) {
            return lock.diff(
                    PackageRef.registry("sample", older.version()), PackageRef.registry("sample", newer.version()));
        }
    }

    private static List<Object> totals(BatchSummary summary) {
        return List.of(summary.pairs(), summary.resumed(), summary.failed(), summary.highestReviewLevel());
    }

    private long runs() {
        return progress.stream()
                .filter(message -> message.startsWith("observing"))
                .count();
    }

    private static List<String> from(ReviewLevel level, Report report) {
        return report.added().stream()
                .filter(finding -> finding.reviewLevel().reaches(level))
                .map(finding -> finding.ruleId() + " " + finding.behavior().target())
                .toList();
    }

    @Test
    void aCommandThatCannotBeLinkedKeepsNoScriptFromBeingObserved() {
        FixturePackage inner = FixturePackage.named("inner", "1.0.0")
                .entry("bin", "inner", "a.js")
                .file("a.js", "");
        for (FixturePackage fixture : List.of(
                script("2.0.0", "").entry("bin", "n".repeat(300), "setup.js"),
                script("2.0.1", "").bundle(inner).file("node_modules/.bin", ""),
                script("2.0.2", "").bundle(inner).file("node_modules/.bin/inner/a", ""))) {
            Report report = diff(builder(), PLAIN, fixture);
            assertTrue(report.isComplete(), fixture.version());
            assertTrue(from(ReviewLevel.MEDIUM, report).stream().anyMatch(finding -> finding.startsWith("BL301")));
        }
    }

    private BehaviorLock.Builder importing() {
        return builder().policy(Policy.builder().phases(List.of(Phase.IMPORT)).build());
    }

    @Test
    void readingNpmrcIsCriticalAndTheSecondDiffRunsNothing() throws IOException {
        Report report = diff(builder(), PLAIN, READER);
        assertEquals(List.of("BL100 $HOME/.npmrc", "BL700 node setup.js"), from(ReviewLevel.HIGH, report));
        assertTrue(report.added().get(0).evidenceText().orElseThrow().contains("/home/runner/.npmrc"));

        assertEquals(report.added(), diff(builder(), PLAIN, READER).added());
        assertEquals(0, runs());

        try (Stream<Path> files = Files.walk(home.resolve(".cache"))) {
            Path trace = files.filter(file -> file.toString().endsWith(".strace"))
                    .findFirst()
                    .orElseThrow();
            Files.writeString(trace, Files.readString(trace).replace(".npmrc", ".other"));
        }
        assertEquals(from(ReviewLevel.LOW, report), from(ReviewLevel.LOW, diff(builder(), PLAIN, READER)));
        assertEquals(1, runs());

        diff(builder().reuseObservations(false), PLAIN, READER);
        assertEquals(2, runs());
    }

    @Test
    void aFailingScriptIsAResultAndLaterScriptsStillRun() {
        Report report = diff(
                builder(),
                PLAIN,
                script("2.0.0", "require('fs').existsSync(process.env.HOME + '/.ssh')")
                        .script("preinstall", "exit 7"));
        assertTrue(report.isComplete());
        assertTrue(from(ReviewLevel.CRITICAL, report).contains("BL100 $HOME/.ssh"));
    }

    @Test
    void aTimeOutIsIncompleteShowsWhatWasSeenAndIsNeverCached() throws Exception {
        FixturePackage slow =
                FixturePackage.named("sample", "2.0.0").script("install", "read line < ~/.netrc; sleep 60");
        Report report = WallTimes.shortest(
                wallTime -> {
                    Policy hasty = Policy.builder()
                            .phases(List.of(Phase.LIFECYCLE))
                            .limits(Limits.builder().wallTime(wallTime).build())
                            .build();
                    diff(builder().policy(hasty), PLAIN, slow);
                    assertEquals(2, runs());
                    return diff(builder().policy(hasty), PLAIN, slow);
                },
                again -> runs() == 1 && !from(ReviewLevel.CRITICAL, again).isEmpty());
        assertEquals(2, report.exitCode(ReviewLevel.NONE));
        assertEquals(List.of("BL100 $HOME/.netrc"), from(ReviewLevel.CRITICAL, report));
        assertEquals(1, runs());
    }

    @Test
    void anInterruptStopsTheSandboxes() throws Exception {
        Set<ProcessHandle> before = ProcessHandle.current().descendants().collect(Collectors.toSet());
        FutureTask<Report> task = new FutureTask<>(() ->
                diff(builder(), PLAIN, FixturePackage.named("sample", "2.0.0").script("install", "sleep 100")));
        Thread thread = new Thread(task);
        thread.start();
        assertTimeoutPreemptively(Duration.ofSeconds(90), () -> {
            while (ProcessHandle.current()
                    .descendants()
                    .noneMatch(
                            process -> process.info().commandLine().orElse("").endsWith("sleep 100"))) {
                Thread.sleep(50);
            }
        });
        thread.interrupt();
        assertInstanceOf(
                CancelledException.class,
                assertThrows(ExecutionException.class, () -> task.get(60, TimeUnit.SECONDS))
                        .getCause());
        assertEquals(before, ProcessHandle.current().descendants().collect(Collectors.toSet()));
    }

    @Test
    void importLoadsBothEntryPointsAfterTheInstallScripts() {
        Map<String, String> exports = Map.of("require", "./made.cjs", "import", "./main.mjs");
        FixturePackage older = script("2.0.0", "require('fs').writeFileSync('made.cjs', '')")
                .field("exports", exports)
                .file("main.mjs", "");
        FixturePackage newer = script(
                        "2.1.0",
                        "require('fs').writeFileSync('made.cjs', 'process.env.NPM_TOKEN'); require('fs').existsSync('/home/runner/.ssh')")
                .field("exports", exports)
                .file(
                        "main.mjs",
                        "import fs from 'fs'; setTimeout(() => fs.readFileSync('.env'), 300); setInterval(() => {}, 1000)");
        Report report = diff(importing(), older, newer);
        assertTrue(report.isComplete());
        assertEquals(List.of("BL100 $WORK/.env", "BL101 NPM_TOKEN"), from(ReviewLevel.MEDIUM, report));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"setTimeout(read, 20).unref()", "require('fs').stat('.', () => setTimeout(read, 20).unref())"})
    void importWaitsForWhatDoesNotHoldTheProcess(String start) {
        FixturePackage late = FixturePackage.named("sample", "2.1.0")
                .file("index.js", "const read = () => process.env.NPM_TOKEN; " + start);
        Report report =
                diff(importing(), FixturePackage.named("sample", "2.0.0").file("index.js", ""), late);
        assertEquals(List.of("BL101 NPM_TOKEN"), from(ReviewLevel.MEDIUM, report));
    }

    @Test
    void aPlainPackageIsLoadedByOneStepAndCannotClaimToLackAnEntryPoint() {
        FixturePackage claiming = FixturePackage.named("sample", "2.0.0").file("index.js", "process.exit(3)");
        Capture capture = diff(importing(), PLAIN, claiming)
                .comparisons()
                .get(0)
                .candidate()
                .capture();
        assertEquals(
                List.of("require"),
                capture.steps().stream()
                        .filter(step -> step.observed() && !step.idle())
                        .map(StepRecord::script)
                        .toList());
        assertFalse(capture.lacksEntryPoint());
    }

    @Test
    void onImportMovedFilesAreLowAThrowIsAResultAndNoEntryPointIsSaidPlainly() {
        FixturePackage older = FixturePackage.named("sample", "2.0.0")
                .file("index.js", "require('./a')")
                .file("a.js", "");
        FixturePackage moved = FixturePackage.named("sample", "2.1.0")
                .field("type", "module")
                .field("main", "dist/main.js")
                .file("dist/main.js", "await import('./b.js')")
                .file("dist/b.js", "");
        Report report = diff(importing(), older, moved);
        assertEquals(ReviewLevel.LOW, report.highestReviewLevel());

        report = diff(
                importing(), older, FixturePackage.named("sample", "2.2.0").file("index.js", "throw new Error('no')"));
        assertTrue(report.isComplete());
        assertEquals(
                List.of("BL703"),
                report.added().stream()
                        .filter(f -> f.reviewLevel() != ReviewLevel.LOW)
                        .map(f -> f.ruleId().id())
                        .toList());

        String text = ReportFormat.TEXT.render(
                diff(importing(), older, PLAIN), RenderOptions.builder().build());
        assertTrue(
                text.contains("unsupported") && !text.toLowerCase(Locale.ROOT).contains("nothing needs attention"),
                text);
    }

    @Test
    void noWayInStartsABlockedPackage() throws IOException {
        List<RunRequest> requests = new CopyOnWriteArrayList<>();
        IsolatedRunner real = ServiceLoader.load(IsolatedRunner.class).stream()
                .map(ServiceLoader.Provider::get)
                .filter(runner -> runner.id().equals("bwrap"))
                .findFirst()
                .orElseThrow();
        IsolatedRunner recording = new IsolatedRunner() {
            @Override
            public String id() {
                return real.id();
            }

            @Override
            public Availability probe() {
                return real.probe();
            }

            @Override
            public RunResult run(RunRequest request) throws InterruptedException {
                requests.add(request);
                return real.run(request);
            }
        };
        diff(builder().runners(List.of(recording)), PLAIN, READER);
        assertEquals(1, requests.size());
        requests.clear();

        PackageRef plain = PackageRef.registry("sample", "1.0.0");
        for (Policy.Builder policy : List.of(
                Policy.builder().blockedPackages(List.of("sample@1.1.0")),
                Policy.builder().blockedRules(List.of(RuleId.of("BL700"))))) {
            Path lines = Files.createTempFile(home, "", ".jsonl");
            try (BehaviorLock lock =
                    builder().policy(policy.build()).runners(List.of(recording)).build()) {
                for (PackageRef ref : List.of(
                        PackageRef.registry("sample", "1.1.0"),
                        PackageRef.of(READER.writeTarball(home)),
                        PackageRef.of(READER.writeDirectory(home.resolve("package"))))) {
                    assertThrows(BlockedException.class, () -> lock.diff(plain, ref));
                    assertThrows(BlockedException.class, () -> lock.diff(plain, ref, home.resolve("kept")));
                    assertThrows(
                            BlockedException.class, () -> lock.capture(ref, Phase.LIFECYCLE, home.resolve("p.json")));
                    assertThrows(
                            BlockedException.class,
                            () -> lock.capture(ref, Phase.IMPORT, home.resolve("p.json"), home.resolve("t")));
                }
                assertEquals(
                        1,
                        lock.batch(Batch.builder()
                                        .pairs(lock.history("sample"))
                                        .output(lines)
                                        .build())
                                .failed());
            }
        }
        assertEquals(List.of(), requests);
    }

    @Test
    void aBatchSurvivesAFailedPairAndResumesWithNothingLostOrRepeated() throws IOException {
        registry.publish(FixturePackage.named("sample", "1.0.1"), FixturePackage.named("sample", "1.0.2-rc.1"));
        Path lines = home.resolve("out.jsonl");
        try (BehaviorLock lock = builder().build()) {
            List<VersionPair> pairs = new ArrayList<>(lock.history("sample"));
            assertEquals(
                    List.of(
                            new VersionPair("sample@1.0.0", "sample@1.0.1"),
                            new VersionPair("sample@1.0.1", "sample@1.1.0")),
                    pairs);
            pairs.addAll(
                    0, List.of(new VersionPair("sample@1.0.0", "sample@9.9.9"), new VersionPair("sample@^1", "x")));
            Batch batch = Batch.builder()
                    .pairs(pairs)
                    .output(lines)
                    .parallelism(1)
                    .cacheGrowthBytes(0)
                    .build();
            assertEquals(List.of(4, 0, 2, ReviewLevel.CRITICAL), totals(lock.batch(batch)));
            assertEquals(0, lock.cache().usage().get("observations"));

            String whole = Files.readString(lines);
            Files.writeString(lines, whole.substring(0, whole.length() - 100));
            assertEquals(List.of(4, 3, 2, ReviewLevel.CRITICAL), totals(lock.batch(batch)));
            assertEquals(
                    List.of("failed", "failed", "complete", "complete"),
                    Files.readAllLines(lines).stream()
                            .map(line -> Json.read(line.getBytes(UTF_8), "line")
                                    .get("status")
                                    .asString())
                            .toList());

            try (BehaviorLock other = importing().build()) {
                String refusal = assertThrows(BehaviorLockException.class, () -> other.batch(batch))
                        .getMessage();
                assertTrue(
                        refusal.contains("'isolated lifecycle', and this batch asks for 'isolated import'"), refusal);
            }

            Files.writeString(lines, "my notes");
            assertThrows(BehaviorLockException.class, () -> lock.batch(batch));
            assertEquals("my notes", Files.readString(lines));
        }
    }

    @Test
    void pruningRemovesOnlyWhatIsOldEnough() {
        diff(builder(), PLAIN, READER);
        try (BehaviorLock lock = builder().build()) {
            long held = lock.cache().usage().values().stream()
                    .mapToLong(Long::longValue)
                    .sum();
            assertEquals(0, lock.cache().prune(Duration.ofDays(1)));
            assertEquals(held, lock.cache().prune(Duration.ZERO));
            assertEquals(
                    Map.of("downloads", 0L, "observations", 0L), lock.cache().usage());
        }
        assertEquals(ReviewLevel.CRITICAL, diff(builder(), PLAIN, READER).highestReviewLevel());
        assertEquals(2, runs());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "fs.unlinkSync(loader); fs.writeFileSync(loader, '')",
                "fs.symlinkSync('/work/package.json', '/.behaviorlock/package.json')"
            })
    void aScriptThatChangesTheHelpersMakesBothPhasesIncomplete(String change) {
        FixturePackage meddler = script(
                        "2.0.0",
                        "const fs = require('fs'), loader = '/.behaviorlock/load-entry.mjs'; if (fs.existsSync(loader)) {"
                                + change + "}")
                .file("index.js", "");
        Policy both =
                Policy.builder().phases(List.of(Phase.LIFECYCLE, Phase.IMPORT)).build();
        assertEquals(
                List.of(false, false),
                diff(builder().policy(both), PLAIN, meddler).comparisons().stream()
                        .map(Comparison::isComplete)
                        .toList());
    }

    @Test
    void aBundledPackageIsNeitherAlteredByItsOwnersReleaseNorTakenForItsNamesake() {
        FixturePackage helper = FixturePackage.named("helper", "1.0.0").script("install", "true");
        registry.publish(helper);
        assertEquals(
                List.of(),
                from(
                        ReviewLevel.LOW,
                        diff(
                                builder(),
                                FixturePackage.named("sample", "2.0.0").bundle(helper),
                                FixturePackage.named("sample", "2.0.1").bundle(helper))));

        Report report = diff(
                builder(),
                FixturePackage.named("sample", "3.0.0").dependency("helper", "1.0.0"),
                FixturePackage.named("sample", "3.0.1").bundle(helper));
        assertEquals(
                List.of(List.of("bundled in sample")),
                report.added().stream()
                        .filter(finding -> finding.reviewLevel().reaches(ReviewLevel.MEDIUM))
                        .map(finding -> finding.behavior().arguments())
                        .toList());
    }
}
