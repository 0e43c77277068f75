package dev.behaviorlock.npm.review;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.behaviorlock.api.FailureReason;
import dev.behaviorlock.api.isolation.Limits;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.engine.Mode;
import dev.behaviorlock.engine.ProgressEvent;
import dev.behaviorlock.engine.ProgressListener;
import dev.behaviorlock.npm.DependencyUpdate;
import dev.behaviorlock.npm.lockfile.LockNode;
import dev.behaviorlock.npm.lockfile.Lockfile;
import dev.behaviorlock.npm.testing.FixturePackage;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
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
