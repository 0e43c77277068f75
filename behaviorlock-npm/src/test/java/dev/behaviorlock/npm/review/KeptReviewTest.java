package dev.behaviorlock.npm.review;

import static dev.behaviorlock.npm.testing.FixturePackage.named;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.api.report.RuleId;
import dev.behaviorlock.api.report.Waiver;
import dev.behaviorlock.engine.run.Engine;
import dev.behaviorlock.evidence.VerificationException;
import dev.behaviorlock.npm.BehaviorLock;
import dev.behaviorlock.npm.DependencyUpdate;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class KeptReviewTest extends ProjectFixture {
    private Path kept;
    private DependencyUpdate update;
    private Report original;

    @BeforeEach
    void keep() {
        kept = home.resolve("kept");
        update = update(
                base(scripted("a", "1.0.0", "")), head(scripted("a", "1.0.1", READS_NPMRC), named("plain", "1.0.0")));
        original = with(lock -> lock.review(update, kept));
    }

    private Report replay() {
        try (BehaviorLock lock = builder()
                .runners(List.of())
                .cacheDirectory(home.resolve("none"))
                .build()) {
            return lock.replay(update, kept);
        }
    }

    private Path profile(String version) throws IOException {
        try (Stream<Path> files = Files.list(kept)) {
            return files.filter(file -> file.toString().endsWith(".profile.json"))
                    .filter(file -> Engine.store()
                            .read(file)
                            .profile()
                            .subject()
                            .version()
                            .equals(version))
                    .findFirst()
                    .orElseThrow();
        }
    }

    @Test
    void theReportIsMadeAgainWithoutRegistryOrSandboxAndUnderTheReadersPolicy() {
        int requests = registry.requests().size();
        Report again = replay();
        assertEquals(List.of("a BL100 $HOME/.npmrc"), findings(again));
        assertEquals(original.added(), again.added());
        assertEquals(original.packages(), again.packages());
        assertEquals(requests, registry.requests().size());

        Waiver waiver = Waiver.builder()
                .packageName("a")
                .rule(RuleId.of("BL100"))
                .target("**")
                .reason("read")
                .build();
        policy = policy.toBuilder().waivers(List.of(waiver)).build();
        assertEquals(0, replay().exitCode(ReviewLevel.HIGH));
        policy = policy.toBuilder().sinkhole(true).build();
        refused("was kept with the phases [lifecycle] and without the sinkhole", this::replay);
    }

    @Test
    void aChangedTraceAnotherHeadAndAUsedDirectoryAreRefused() throws IOException {
        refused("is not empty", () -> with(lock -> lock.review(update, kept)));

        Path trace = Path.of(profile("1.0.1") + ".evidence.strace");
        Files.writeString(trace, Files.readString(trace).replace(".npmrc", ".other"));
        assertThrows(VerificationException.class, this::replay);

        update = update(home.resolve("base"), head(named("plain", "1.0.0")));
        refused("is stale: its head was", this::replay);
    }

    @Test
    void anotherTreesProfileOrAMissingPackageFails() throws IOException {
        Engine.store().copy(Engine.store().read(profile("1.0.0")), profile("1.0.1"));
        Path index = kept.resolve("review.json");
        Files.writeString(index, Files.readString(index).replace("\"plain@", "\"other@"));
        Report report = replay();
        assertEquals(List.of("a 1.0.0 1.0.1 FAILED", "plain - 1.0.0 FAILED"), rows(report));
        contains(report.packages().get(0).details(), "is not that of the lifecycle phase of a@1.0.1");
        contains(report.packages().get(1).details(), "lacks the tarball of plain@1.0.0");
    }
}
