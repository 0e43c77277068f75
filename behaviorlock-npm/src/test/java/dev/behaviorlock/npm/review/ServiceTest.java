package dev.behaviorlock.npm.review;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.FailureReason;
import dev.behaviorlock.api.isolation.Availability;
import dev.behaviorlock.api.isolation.IsolatedRunner;
import dev.behaviorlock.api.isolation.RunRequest;
import dev.behaviorlock.api.isolation.RunResult;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.api.report.RuleId;
import dev.behaviorlock.common.concurrent.Parallel;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.engine.Mode;
import dev.behaviorlock.engine.Policy;
import dev.behaviorlock.engine.ProgressEvent;
import dev.behaviorlock.engine.ProgressListener;
import dev.behaviorlock.npm.Batch;
import dev.behaviorlock.npm.BehaviorLock;
import dev.behaviorlock.npm.DependencyUpdate;
import dev.behaviorlock.npm.PackageRef;
import dev.behaviorlock.npm.VersionPair;
import dev.behaviorlock.npm.artifact.ArtifactStore;
import dev.behaviorlock.npm.testing.FixturePackage;
import dev.behaviorlock.npm.testing.TestRegistry;
import dev.behaviorlock.report.ReportFormat;
import dev.behaviorlock.rules.Rule;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a service needs of one long-lived instance: reasons, events, views, a cap, and input that is no file. */
class ServiceTest extends ProjectFixture {
    private static final FixturePackage PLAIN = FixturePackage.named("sample", "1.0.0");
    private static final FixturePackage READER =
            FixturePackage.named("sample", "1.1.0").script("postinstall", "read line < ~/.npmrc");
    private static final Policy STATIC = installScripts().mode(Mode.STATIC).build();

    private final List<ProgressEvent> events = new CopyOnWriteArrayList<>();

    private static PackageRef published(FixturePackage fixture) {
        return PackageRef.registry(fixture.name(), fixture.version());
    }

    private static PackageRef bytes(FixturePackage fixture) {
        return PackageRef.ofTarball(fixture.tarball());
    }

    private static DependencyUpdate uploaded(Lockfiles kind, FixturePackage base, FixturePackage... head) {
        return DependencyUpdate.builder()
                .baseContent("first upload", kind.of(base).getBytes(UTF_8))
                .headContent("second upload", kind.of(head).getBytes(UTF_8))
                .build();
    }

    private static String reason(Executable call) {
        FailureReason reason = assertThrows(BehaviorLockException.class, call).failureReason();
        return reason + (reason.isRetryable() ? ", retry" : "");
    }

    @Test
    void aFailedCallSaysWhyAndWhetherToRetry() {
        registry.publish(PLAIN, READER);
        try (BehaviorLock lock = builder().policy(STATIC).build();
                BehaviorLock offline = builder().policy(STATIC).offline(true).build()) {
            Executable diff = () -> lock.diff(bytes(PLAIN), published(READER));
            assertEquals("not-cached", reason(() -> offline.diff(bytes(PLAIN), published(READER))));
            assertEquals("bad-input", reason(() -> PackageRef.parse("sample@^1.0.0")));
            assertEquals("not-found", reason(() -> lock.diff(bytes(PLAIN), PackageRef.parse("sample@9.0.0"))));
            assertEquals(
                    "bad-package",
                    reason(() -> lock.diff(bytes(PLAIN), PackageRef.ofTarball(Arrays.copyOf(READER.tarball(), 40)))));
            registry.fail(".tgz", 503);
            assertEquals("registry-unavailable, retry", reason(diff));
            registry.fail(".tgz", 403);
            registry.serve(TestRegistry.tarballPath(READER), PLAIN.tarball());
            assertEquals("access-denied", reason(diff));
            assertEquals("wrong-digest", reason(diff));
            Policy blocking =
                    installScripts().blockedPackages(List.of("sample")).build();
            assertEquals("blocked", reason(() -> lock.withPolicy(blocking).diff(bytes(PLAIN), bytes(READER))));
            Policy nowhere = installScripts().backend("absent").build();
            assertEquals("no-isolation", reason(() -> lock.withPolicy(nowhere).diff(bytes(PLAIN), bytes(READER))));
        }
    }

    @Test
    void aFailedPackageSaysWhyAlsoWhenItsReviewIsReplayed() {
        FixturePackage busy = FixturePackage.named("busy", "1.0.0");
        FixturePackage swapped = FixturePackage.named("swapped", "1.0.0");
        registry.publish(busy, swapped)
                .fail("busy-1.0.0.tgz", 503)
                .serve(TestRegistry.tarballPath(swapped), PLAIN.tarball());
        DependencyUpdate update =
                uploaded(Lockfiles.NPM, PLAIN, PLAIN, busy, FixturePackage.named("gone", "1.0.0"), swapped);
        Report live = with(lock -> lock.review(update, home.resolve("kept")));
        for (Report report : List.of(live, with(lock -> lock.replay(update, home.resolve("kept"))))) {
            assertEquals(
                    List.of(FailureReason.REGISTRY_UNAVAILABLE, FailureReason.NOT_FOUND, FailureReason.WRONG_DIGEST),
                    report.packages().stream()
                            .map(row -> row.failureReason().orElseThrow())
                            .toList());
        }
        contains(
                ReportFormat.JSON.render(live).replaceAll("\\s", ""),
                "\"failureReason\":\"registry-unavailable\",\"retryable\":true");
    }

    @Test
    void eventsNameTheirCallAndPackageAndAViewChangesOnlyItsOwnCalls() {
        registry.publish(PLAIN, READER);
        try (BehaviorLock lock = builder().policy(STATIC).build()) {
            Report report;
            try (BehaviorLock view = lock.withPolicy(installScripts().build())
                    .withCallName("upload-7")
                    .withListener(ProgressListener.ofEvents(events::add))) {
                report = view.review(uploaded(Lockfiles.PNPM, PLAIN, READER));
            }
            contains(findings(report), "sample BL100 $HOME/.npmrc");
            assertEquals(
                    "second upload",
                    report.added().get(0).location().orElseThrow().file());
            assertEquals(List.of(), progress);
            assertEquals(
                    Set.of("upload-7"), events.stream().map(ProgressEvent::call).collect(Collectors.toSet()));
            assertEquals(
                    List.of(
                            "downloading sample 0/0",
                            "observing sample 0/0",
                            "stage sample 0/1",
                            "stage sample 1/1",
                            "advanced sample 1/1"),
                    events.stream()
                            .filter(event -> event.version().equals(Optional.of("1.1.0")))
                            .map(event -> event.kind() + " "
                                    + event.packageName().orElseThrow() + " " + event.done() + "/" + event.total())
                            .toList());

            events.clear();
            lock.withListener(ProgressListener.ofEvents(events::add)).diff(bytes(PLAIN), bytes(READER));
            assertEquals(
                    List.of("diff-2 inspecting", "diff-2 inspecting"),
                    events.stream()
                            .map(event -> event.call() + " " + event.kind())
                            .toList());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"downloading", "observing", "advanced"})
    void whatAListenerThrowsEndsTheCallAndIsBlamedOnNoPackage(String kind) {
        registry.publish(PLAIN, READER);
        RuntimeException own = new IllegalStateException("the client went away");
        ProgressListener listener = ProgressListener.ofEvents(event -> {
            if (event.kind().id().equals(kind)) {
                throw own;
            }
        });
        try (BehaviorLock lock = builder().build()) {
            assertSame(
                    own,
                    assertThrows(
                            IllegalStateException.class,
                            () -> lock.withListener(listener).review(uploaded(Lockfiles.NPM, PLAIN, READER))));
            assertFalse(Thread.currentThread().isInterrupted());
            assertEquals(
                    0,
                    lock.withPolicy(STATIC)
                            .diff(published(PLAIN), published(PLAIN))
                            .added()
                            .size());
        }
    }

    @Test
    void aRuleThatThrowsIsNamedAndFailsWhatItJudged() {
        registry.publish(PLAIN, READER);
        RuntimeException own = new IllegalStateException("a slip");
        Rule rule = Rule.builder()
                .id(RuleId.of("ACME1"))
                .level(ReviewLevel.CRITICAL)
                .description("Broken")
                .matches((behavior, occurrence) -> {
                    throw own;
                })
                .build();
        try (BehaviorLock lock = builder().policy(STATIC).rule(rule).build()) {
            BehaviorLockException failure =
                    assertThrows(BehaviorLockException.class, () -> lock.diff(bytes(PLAIN), bytes(READER)));
            assertSame(own, failure.getCause());
            contains(failure.getMessage(), "the rule ACME1 threw");
            Report report = lock.review(uploaded(Lockfiles.NPM, PLAIN, READER));
            assertFalse(report.isComplete());
            assertEquals(
                    Optional.of(FailureReason.RULE_FAILED),
                    report.packages().get(0).failureReason());
        }
    }

    @Test
    void aBatchHandsOverEachPairAndResumesAfterItsCallbackThrew() {
        registry.publish(PLAIN, READER);
        List<String> heard = new CopyOnWriteArrayList<>();
        Batch.Builder batch = Batch.builder()
                .pairs(List.of(
                        new VersionPair("sample@1.0.0", "sample@1.1.0"),
                        new VersionPair("sample@1.0.0", "sample@9.0.0")))
                .output(home.resolve("batch.jsonl"));
        BiConsumer<VersionPair, Report> note = (pair, report) ->
                heard.add(pair.newer() + " " + report.highestReviewLevel().id() + " "
                        + report.packages().stream()
                                .flatMap(row -> row.failureReason().stream())
                                .toList());
        try (BehaviorLock lock = builder().policy(STATIC).build()) {
            Batch failing = batch.parallelism(1)
                    .onPair(note.andThen((pair, report) -> {
                        throw new ArithmeticException();
                    }))
                    .build();
            assertThrows(ArithmeticException.class, () -> lock.batch(failing));
            lock.batch(batch.onPair(note).build());
        }
        assertEquals(List.of("sample@1.1.0 high []", "sample@9.0.0 none [not-found]"), heard);
    }

    @Test
    void freshMetadataShowsAReleaseThatTheCachedListLacks() {
        registry.publish(PLAIN);
        try (BehaviorLock lock = builder().build()) {
            assertEquals(0, lock.history("sample").size());
            registry.publish(READER);
            assertEquals(0, lock.history("sample").size());
            assertEquals(1, lock.withFreshMetadata().history("sample").size());
            assertEquals(1, lock.history("sample").size());
        }
    }

    @Test
    @Tag("registry")
    void theCapHoldsOverConcurrentCallsAndViews() {
        CountingRunner runner = new CountingRunner();
        try (BehaviorLock lock =
                builder().runners(List.of(runner)).maxSandboxes(1).build()) {
            List<Report> reports = Parallel.map(
                    List.of("2.0.0", "3.0.0"),
                    2,
                    version -> lock.withPolicy(installScripts().build())
                            .diff(
                                    bytes(PLAIN),
                                    bytes(FixturePackage.named("sample", version)
                                            .script("install", "true"))));
            assertTrue(reports.stream().allMatch(Report::isComplete));
        }
        assertEquals(1, runner.most.get());
        assertEquals(
                2,
                runner.threads.stream()
                        .filter(name -> name.startsWith("behaviorlock-"))
                        .count());
    }

    @Test
    @Tag("registry")
    void anArtifactStoreStandsInForTheRegistryAndIsHeldToDigests() {
        FixturePackage parent = FixturePackage.named("parent", "1.0.0");
        FixturePackage adopting = FixturePackage.named("parent", "2.0.0").dependency("sample", "^1.0.0");
        try (BehaviorLock lock = builder()
                .artifactStore(
                        new MemoryStore("first", List.of(parent, adopting, PLAIN, READER), FixturePackage::tarball))
                .build()) {
            contains(findings(lock.diff(published(parent), published(adopting))), "sample BL100 $HOME/.npmrc");
            assertEquals("not-found", reason(() -> lock.history("absent")));
        }
        List<FixturePackage> others = List.of(FixturePackage.named("sample", "5.0.0"));
        try (BehaviorLock swapping = builder()
                        .artifactStore(new MemoryStore("second", others, fixture -> PLAIN.tarball()))
                        .build();
                BehaviorLock broken = builder()
                        .artifactStore(new MemoryStore("third", others, fixture -> {
                            throw new IllegalStateException("no connection");
                        }))
                        .build()) {
            assertEquals(List.of(), swapping.history("sample"));
            assertEquals("wrong-digest", reason(() -> swapping.diff(bytes(PLAIN), published(others.get(0)))));
            assertEquals(
                    "registry-unavailable, retry", reason(() -> broken.diff(bytes(PLAIN), published(others.get(0)))));
        }
        assertEquals(List.of(), registry.requests());
    }

    private record MemoryStore(String id, List<FixturePackage> packages, Function<FixturePackage, byte[]> content)
            implements ArtifactStore {
        @Override
        public Optional<InputStream> metadata(String name) {
            Map<String, Object> versions = new HashMap<>();
            for (FixturePackage fixture : packages) {
                if (fixture.name().equals(name)) {
                    Map<String, Object> fields = fixture.manifest();
                    fields.put("dist", Map.of("integrity", fixture.integrity()));
                    versions.put(fixture.version(), fields);
                }
            }
            return versions.isEmpty()
                    ? Optional.empty()
                    : Optional.of(new ByteArrayInputStream(Json.write(Map.of("versions", versions))));
        }

        @Override
        public Optional<InputStream> tarball(String name, String version) {
            return packages.stream()
                    .filter(fixture ->
                            fixture.name().equals(name) && fixture.version().equals(version))
                    .findFirst()
                    .map(content)
                    .map(ByteArrayInputStream::new);
        }
    }

    /** The real backend, whose first run lingers so that a second could overlap it. */
    private static final class CountingRunner implements IsolatedRunner {
        final AtomicInteger most = new AtomicInteger();
        final List<String> threads = new CopyOnWriteArrayList<>();
        private final AtomicInteger running = new AtomicInteger();
        private final CountDownLatch two = new CountDownLatch(2);
        private final IsolatedRunner real = ServiceLoader.load(IsolatedRunner.class).stream()
                .map(ServiceLoader.Provider::get)
                .max(Comparator.comparingInt(IsolatedRunner::priority))
                .orElseThrow();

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
            most.accumulateAndGet(running.incrementAndGet(), Math::max);
            threads.add(Thread.currentThread().getName());
            try {
                two.countDown();
                two.await(1, TimeUnit.SECONDS);
                return real.run(request);
            } finally {
                running.decrementAndGet();
            }
        }
    }
}
