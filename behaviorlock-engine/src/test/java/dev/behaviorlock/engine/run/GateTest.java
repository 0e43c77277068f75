package dev.behaviorlock.engine.run;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.behaviorlock.api.isolation.IsolationUnavailableException;
import dev.behaviorlock.api.isolation.RequestRefusedException;
import dev.behaviorlock.api.isolation.RunRequest;
import dev.behaviorlock.api.isolation.Step;
import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.profile.Capture;
import dev.behaviorlock.api.profile.Profile;
import dev.behaviorlock.api.profile.Provenance;
import dev.behaviorlock.api.report.RuleId;
import dev.behaviorlock.api.report.Waiver;
import dev.behaviorlock.engine.BlockedException;
import dev.behaviorlock.engine.Mode;
import dev.behaviorlock.engine.Policy;
import dev.behaviorlock.engine.cache.ObservationCache;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GateTest {
    private final RecordingRunner runner = new RecordingRunner("recording", 0, true);
    private final NodeWorkload withScript = new NodeWorkload(
            "",
            List.of(NodeWorkload.installed("@acme/dep", "2.0.0")
                    .scripts(Map.of("install", "make"))
                    .build()));

    @TempDir
    Path directory;

    private Profile observe(Policy.Builder policy, Capture baseline) {
        return new Engine(policy.sinkhole(false).build(), List.of(runner), Integer.MAX_VALUE)
                .observe(withScript, baseline, new ObservationCache(directory, false), sentence -> {})
                .stored()
                .profile();
    }

    @ParameterizedTest
    @ValueSource(strings = {"sample", "@acme/dep", "@acme/*", "@acme/dep@2.0.0", "@acme/dep@2.*", "*"})
    void aBlockedPackageAnywhereInTheTreeNeverReachesTheBackend(String pattern) throws IOException {
        assertThrows(BlockedException.class, () -> observe(Policy.builder().blockedPackages(List.of(pattern)), null));
        assertEquals(List.of(), runner.calls);
        try (Stream<Path> files = Files.list(directory)) {
            assertEquals(0, files.count());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"sampl", "dep", "@acme/dep@2.0.1", "@acme/dep@2x0x0"})
    void otherPackagesRunAfterTheProbe(String pattern) {
        observe(Policy.builder().blockedPackages(List.of(pattern)), null);
        assertEquals(List.of("probe", "run"), runner.calls);
    }

    @Test
    void aBlockedRuleJudgesWhatIsNewAndNotWaived() {
        Policy.Builder policy = Policy.builder().blockedRules(List.of(RuleId.of("BL700")));
        assertThrows(BlockedException.class, () -> observe(policy, null));
        assertThrows(BlockedException.class, () -> observe(policy, new NodeWorkload("").declared()));
        assertEquals(List.of(), runner.calls);

        observe(policy, withScript.declared());
        observe(
                policy.waivers(List.of(Waiver.builder()
                        .packageName("@acme/dep")
                        .rule(RuleId.of("BL700"))
                        .reason("it compiles")
                        .build())),
                null);
        assertEquals(2, Collections.frequency(runner.calls, "run"));
    }

    @Test
    void staticModeTouchesNoBackend() {
        Profile profile = observe(Policy.builder().mode(Mode.STATIC), null);
        assertEquals(Provenance.STATIC, profile.capture().provenance());
        assertEquals(
                List.of("make"),
                profile.behaviors().stream().map(Behavior::target).toList());

        Engine engine = new Engine(Policy.builder().mode(Mode.STATIC).build(), List.of(runner), Integer.MAX_VALUE);
        RunRequest request = RunRequest.builder()
                .steps(List.of(Step.builder().command(List.of("/bin/true")).build()))
                .build();
        assertThrows(BlockedException.class, () -> engine.run(request));
        assertEquals(List.of(), runner.calls);
    }

    @Test
    void isolatedNeverFallsBackToStatic() {
        RecordingRunner broken = new RecordingRunner("broken", 0, false);
        Engine engine = new Engine(Policy.standard(), List.of(broken), Integer.MAX_VALUE);
        assertThrows(
                IsolationUnavailableException.class,
                () -> engine.observe(withScript, null, new ObservationCache(directory, false), sentence -> {}));
        assertEquals(List.of("probe"), broken.calls);
    }

    @Test
    void aRunThatTheBackendLostIsIncomplete() {
        assertFalse(observe(Policy.builder(), null).isComplete());
    }

    @ParameterizedTest
    @ValueSource(strings = {"12.22.9", "16.20.2", "18.18.2", "19.9.0", "20.5.1"})
    void aNodeInWhichTheHelpersWouldFailRunsNothing(String version) {
        runner.nodeVersion = version;
        assertThrows(RequestRefusedException.class, () -> observe(Policy.builder(), null));
        assertEquals(List.of("probe"), runner.calls);
    }

    @ParameterizedTest
    @ValueSource(strings = {"18.19.0", "20.6.0", "22.0.0"})
    void aLaterNodeRuns(String version) {
        runner.nodeVersion = version;
        observe(Policy.builder(), null);
        assertEquals(List.of("probe", "run"), runner.calls);
    }
}
