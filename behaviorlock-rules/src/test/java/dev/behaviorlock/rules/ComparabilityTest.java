package dev.behaviorlock.rules;

import static dev.behaviorlock.rules.Samples.added;
import static dev.behaviorlock.rules.Samples.edit;
import static dev.behaviorlock.rules.Samples.profile;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.isolation.Enforcement;
import dev.behaviorlock.api.isolation.EnforcementReport;
import dev.behaviorlock.api.isolation.Limits;
import dev.behaviorlock.api.isolation.Restriction;
import dev.behaviorlock.api.isolation.Tool;
import dev.behaviorlock.api.isolation.Toolchain;
import dev.behaviorlock.api.profile.Capture;
import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.api.profile.Profile;
import dev.behaviorlock.api.profile.Provenance;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

class ComparabilityTest {
    private static final Toolchain TOOLCHAIN = Toolchain.builder()
            .backend("bwrap")
            .architecture("x86_64")
            .tools(node("22.1.0"))
            .build();
    private static final Profile BASE = edit(
            profile(),
            capture -> capture.toolchain(TOOLCHAIN)
                    .limits(Limits.builder().build())
                    .enforcement(enforcing("cgroup")));

    @Test
    void eachDifferenceIsRefusedByName() {
        refused("phase", capture -> capture.phase(Phase.IMPORT));
        refused("provenance", capture -> capture.provenance(Provenance.STATIC));
        refused("network mode", capture -> capture.network("sinkhole"));
        refused("observation version", capture -> capture.observationVersion(99));
        refused(
                "backend",
                capture -> capture.toolchain(
                        TOOLCHAIN.toBuilder().backend("docker").build()));
        refused("backend", capture -> capture.toolchain(Optional.empty()));
        refused(
                "architecture",
                capture -> capture.toolchain(
                        TOOLCHAIN.toBuilder().architecture("aarch64").build()));
        refused(
                "runner image",
                capture -> capture.toolchain(
                        TOOLCHAIN.toBuilder().image("sha256:1").build()));
        refused(
                "node",
                capture -> capture.toolchain(
                        TOOLCHAIN.toBuilder().tools(node("24.0.0")).build()));
        refused(
                "timeout",
                capture -> capture.limits(
                        Limits.builder().wallTime(Duration.ofSeconds(5)).build()));
        refused("memory restriction", capture -> capture.enforcement(enforcing(null)));
    }

    @Test
    void theMessageGivesBothValuesOfEveryDifference() {
        Profile other = edit(BASE, capture -> capture.phase(Phase.IMPORT)).toBuilder()
                .normalizerVersion(2)
                .build();

        String message = assertThrows(IncomparableProfilesException.class, () -> added(BASE, other))
                .getMessage();

        assertTrue(message.contains("phase (lifecycle and import), normalizer version (1 and 2)"), message);
    }

    @Test
    void aSideThatRanNothingNeedsNoSandbox() {
        assertEquals("", added(edit(profile(), capture -> capture.steps(List.of())), BASE));
    }

    private static void refused(String setting, UnaryOperator<Capture.Builder> change) {
        Profile other = edit(BASE, change);
        assertEquals(
                List.of(setting),
                assertThrows(IncomparableProfilesException.class, () -> added(BASE, other))
                        .settings());
    }

    private static Map<String, Tool> node(String version) {
        return Map.of(
                "node", Tool.builder().path("/usr/bin/node").version(version).build());
    }

    private static EnforcementReport enforcing(String mechanism) {
        Enforcement memory = Enforcement.builder()
                .restriction(Restriction.MEMORY)
                .declared("4 GiB")
                .mechanism(mechanism)
                .build();
        return EnforcementReport.builder()
                .backend("bwrap")
                .restrictions(List.of(memory))
                .build();
    }
}
