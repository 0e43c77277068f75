package dev.behaviorlock.npm.review;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.behaviorlock.api.FailureReason;
import dev.behaviorlock.api.isolation.Limits;
import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.api.report.Verdict;
import dev.behaviorlock.engine.Mode;
import dev.behaviorlock.engine.Policy;
import dev.behaviorlock.engine.ProgressEvent;
import dev.behaviorlock.engine.ProgressListener;
import dev.behaviorlock.npm.BehaviorLock;
import dev.behaviorlock.npm.DependencyUpdate;
import dev.behaviorlock.npm.PackageRef;
import dev.behaviorlock.npm.lockfile.LockNode;
import dev.behaviorlock.npm.lockfile.Lockfile;
import dev.behaviorlock.npm.testing.FixturePackage;
import dev.behaviorlock.report.ReportFormat;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.function.Function;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class DeadlineTest extends ProjectFixture {
    @Test
    void aStoppedReviewReportsWhatWasDoneAndReplaysAsIncomplete() {
        policy = policy.toBuilder()
                .limits(Limits.builder().wallTime(Duration.ofHours(1)).build())
                .build();
        DependencyUpdate update = update(
                base(scripted("slow", "1.0.0", "setInterval(() => {}, 1000)")),
                head(scripted("quick", "1.0.0", READS_NPMRC), scripted("slow", "2.0.0", looksUp("new.invalid"))));
        CompletableFuture<Boolean> stop = new CompletableFuture<>();
        ProgressListener afterQuick = ProgressListener.ofEvents(event -> {
            if (event.kind() == ProgressEvent.Kind.ADVANCED) {
                stop.complete(true);
            }
        });
        Path kept = home.resolve("kept");
        Report live =
                with(lock -> lock.withListener(afterQuick).withStopSignal(stop).review(update, kept));

        for (Report report : List.of(live, with(lock -> lock.replay(update, kept)))) {
            assertEquals(List.of("quick - 1.0.0 OBSERVED", "slow 1.0.0 2.0.0 FAILED"), rows(report));
            assertEquals(
                    Optional.of(FailureReason.OUT_OF_TIME),
                    report.packages().get(1).failureReason());
            assertEquals(2, report.exitCode(ReviewLevel.HIGH));
            contains(findings(report), "quick BL100");
        }
    }

    private Report stoppedAt(Predicate<ProgressEvent> moment, Function<BehaviorLock, Report> call) {
        CompletableFuture<Boolean> stop = new CompletableFuture<>();
        Report report =
                with(lock -> call.apply(lock.withStopSignal(stop).withListener(ProgressListener.ofEvents(event -> {
                    if (moment.test(event)) {
                        stop.complete(true);
                    }
                }))));
        assertEquals(Verdict.INCOMPLETE, report.verdict());
        assertEquals(Optional.of(FailureReason.OUT_OF_TIME), report.failureReason());
        assertFalse(Thread.currentThread().isInterrupted());
        List.of(ReportFormat.values()).forEach(format -> contains(format.render(report), "incomplete"));
        return report;
    }

    private static PackageRef tarball(FixturePackage fixture) {
        return PackageRef.ofTarball(fixture.tarball());
    }

    @Test
    void aStoppedInspectionReportsWhatItsRunHadDone() {
        policy = policy.toBuilder()
                .limits(Limits.builder().wallTime(Duration.ofHours(1)).build())
                .build();
        PackageRef endless = tarball(FixturePackage.named("slow", "1.0.0")
                .script("preinstall", "read line < ~/.npmrc")
                .script("postinstall", "sleep 3000"));

        Report report = stoppedAt(
                event -> event.stage().equals(Optional.of("lifecycle")) && event.done() == 1,
                lock -> lock.inspect(endless));

        contains(findings(report), "slow BL100");
        contains(report.comparisons().get(0).limitations(), "told to stop");
    }

    @Test
    void aDiffThatIsStoppedBeforeTheOldVersionRanKeepsTheFindingsOfTheNewOne() {
        policy = Policy.builder().phases(List.of(Phase.EXERCISE)).build();
        PackageRef older = tarball(FixturePackage.named("a", "1.0.0").file("index.js", "exports.a = 1"));
        PackageRef newer = tarball(FixturePackage.named("a", "2.0.0").file("index.js", READS_NPMRC));

        Report report = stoppedAt(
                event -> event.kind() == ProgressEvent.Kind.OBSERVING
                        && event.version().equals(Optional.of("1.0.0")),
                lock -> lock.diff(older, newer));

        contains(findings(report), "a BL100");
        contains(report.comparisons().get(0).limitations(), "a@1.0.0 could not be observed to the end");
        assertEquals(List.of("a 1.0.0 2.0.0 FAILED"), rows(report));
    }

    @Test
    void aDiffTellsEachStageAndCanBeStoppedInAny() {
        policy = Policy.standard();
        registry.publish(FixturePackage.named("dep", "1.0.0").file("index.js", "exports.a = () => 1"));
        PackageRef older = tarball(FixturePackage.named("a", "1.0.0").file("index.js", "exports.a = 1"));
        PackageRef newer = tarball(
                FixturePackage.named("a", "2.0.0").dependency("dep", "1.0.0").file("index.js", "exports.a = 2"));
        for (String stage : List.of("fetch", "code-diff", "exercise", "dependencies")) {
            stoppedAt(event -> event.stage().equals(Optional.of(stage)), lock -> lock.diff(older, newer));
        }
        stoppedAt(
                event -> true,
                lock -> lock.diffPublished(PackageRef.of(
                        write(home.resolve("own/package.json"), "{\"name\": \"dep\", \"version\": \"2.0.0\"}")
                                .getParent())));

        List<ProgressEvent> events = new CopyOnWriteArrayList<>();
        try (BehaviorLock lock =
                builder().maxSandboxes(1).reuseObservations(false).build()) {
            CompletableFuture<Boolean> stop = new CompletableFuture<>();
            lock.withStopSignal(stop)
                    .withListener(
                            ProgressListener.ofEvents(event -> event.phase().ifPresent(phase -> stop.complete(true))))
                    .diff(older, newer);
            assertEquals(
                    Verdict.QUIET,
                    lock.withListener(ProgressListener.ofEvents(events::add))
                            .diff(older, newer)
                            .verdict());
        }
        assertEquals(
                List.of("fetch", "code-diff", "exercise", "dependencies"),
                events.stream()
                        .filter(event -> event.done() == event.total())
                        .flatMap(event -> event.stage().stream())
                        .distinct()
                        .toList());
    }

    @Test
    void theBudgetEndsAWaitForTheRegistry() {
        CountDownLatch never = new CountDownLatch(1);
        Path head = head(FixturePackage.named("held", "1.0.0"));
        registry.script("held-1.0.0.tgz", 1, exchange -> {
            try {
                never.await();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        });
        policy = policy.toBuilder()
                .mode(Mode.STATIC)
                .budget(Duration.ofMillis(500))
                .build();
        Report report = with(lock -> lock.lock(head));
        contains(report.packages(), "the time budget of 0.5s ran out");
        assertFalse(Files.exists(head.resolveSibling("behaviorlock.lock")));
    }

    /** Yarn 1's peers are read from every tarball before the changes are known. */
    @ParameterizedTest
    @EnumSource(Lockfiles.class)
    void aReviewThatIsStoppedAtOnceStillHasAReport(Lockfiles kind) {
        policy = policy.toBuilder().mode(Mode.STATIC).build();
        FixturePackage steady = scripted("steady", "1.0.0", "");
        DependencyUpdate update = update(
                project("base", kind, steady, FixturePackage.named("a", "1.0.0")),
                project("head", kind, steady, FixturePackage.named("a", "2.0.0")));
        Path kept = home.resolve("kept");
        Report live = with(lock ->
                lock.withStopSignal(CompletableFuture.completedFuture(true)).review(update, kept));
        contains(rows(live), "a 1.0.0 2.0.0 FAILED");
        assertEquals(live, with(lock -> lock.replay(update, kept)));
        assertEquals(List.of(), registry.requests());
    }

    @Test
    void scriptsAndNewPackagesGoFirst() {
        Map<String, LockNode> nodes = new HashMap<>();
        List<String> names = List.of("dependent", "updated", "large", "new", "script-updated", "script-new", "bytes");
        String text = Lockfiles.NPM.of(
                names.stream().map(name -> FixturePackage.named(name, "1.0.0")).toArray(FixturePackage[]::new));
        Lockfile.read(text.getBytes(StandardCharsets.UTF_8), "lock", (name, address) -> true)
                .nodes()
                .forEach(node -> nodes.put(node.entry().name(), node));
        Map<String, Change.Kind> kinds = Map.of("dependent", Change.Kind.DEPENDENCIES, "bytes", Change.Kind.BYTES);
        List<Change> changes = names.stream()
                .map(name -> new Change(
                        kinds.getOrDefault(name, Change.Kind.VERSION),
                        name.endsWith("new") ? null : nodes.get(name),
                        nodes.get(name)))
                .toList();
        assertEquals(
                List.of("bytes", "script-new", "script-updated", "new", "large", "updated", "dependent"),
                ReviewOrder.order(
                                changes,
                                node -> node.entry().name().startsWith("script"),
                                node -> List.of("large", "dependent")
                                                .contains(node.entry().name())
                                        ? 9
                                        : 1)
                        .stream()
                        .map(change -> change.after().entry().name())
                        .toList());
    }
}
