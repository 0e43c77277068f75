package dev.behaviorlock.rules;

import static dev.behaviorlock.rules.Samples.added;
import static dev.behaviorlock.rules.Samples.behavior;
import static dev.behaviorlock.rules.Samples.edit;
import static dev.behaviorlock.rules.Samples.installed;
import static dev.behaviorlock.rules.Samples.judged;
import static dev.behaviorlock.rules.Samples.on;
import static dev.behaviorlock.rules.Samples.profile;
import static dev.behaviorlock.rules.Samples.read;
import static dev.behaviorlock.rules.Samples.step;
import static dev.behaviorlock.rules.Samples.with;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.behaviorlock.api.isolation.RunOutcome;
import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.profile.InstalledPackage;
import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.api.profile.Profile;
import dev.behaviorlock.api.profile.StepRecord;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PackageChangesTest {
    private static final Behavior SCRIPT = on("package.script postinstall", "node install.js");

    @Test
    void aScriptThatAppearsIsOneHighFinding() {
        Profile now =
                profile(SCRIPT, behavior("process.exec exec /usr/bin/node install.js"), read("$PACKAGE/install.js"));

        assertEquals("BL700 BL301 BL500", added(profile(), now));
    }

    @Test
    void aChangedOrMovedCommandIsMediumAndAFurtherScriptIsHigh() {
        Behavior earlier = on("package.script preinstall", "node install.js");

        assertEquals("BL701", added(SCRIPT, on("package.script postinstall", "node setup.js")));
        assertEquals("BL701", added(SCRIPT, earlier));
        assertEquals("BL700", added(SCRIPT, SCRIPT, earlier));
        assertEquals("BL700", added(SCRIPT, on("package.script preinstall", "node setup.js")));
        assertEquals("BL700", added(SCRIPT, SCRIPT.toBuilder().owner("other").build()));
    }

    @Test
    void aBundledScriptReplacesOnlyOneOfTheSameBundler() {
        Behavior bundled =
                SCRIPT.toBuilder().arguments(List.of("bundled in outer")).build();

        assertEquals("BL700", added(SCRIPT, bundled));
        assertEquals(
                "BL701", added(bundled, bundled.toBuilder().target("node b.js").build()));
    }

    @Test
    void implicitGypAppearsUnlessGypRanBefore() {
        Behavior implicit = with(on("package.script install", "node-gyp rebuild"), "implicit");

        assertEquals("BL700", judged(implicit));
        assertEquals("BL700", added(on("package.script install", "echo hello"), implicit));
        assertEquals("BL701", added(on("package.script install", "node-gyp configure build"), implicit));
        assertEquals("", added(on("package.script install", "node-gyp rebuild"), implicit));
    }

    @Test
    void onlyAStepThatSucceededCanBeginToFail() {
        StepRecord killed =
                step(0).toBuilder().exitCode(Optional.empty()).signal("SIGKILL").build();

        assertEquals("BL703", added(ran(step(0)), ran(step(1))));
        assertEquals("BL703", added(ran(step(0)), ran(killed)));
        assertEquals("", added(ran(step(1)), ran(step(2))));
        assertEquals("", added(ran(step(1)), ran(step(0))));
        assertEquals("", added(ran(), ran(step(1))));
        assertEquals("", added(ran(step(0), step(1)), ran(step(0), step(1))));
        assertEquals("", added(ran(step(0)), edit(ran(killed), capture -> capture.outcome(RunOutcome.TIMED_OUT))));
    }

    @Test
    void anImportWithNoEntryPointNeitherSucceededNorFailed() {
        StepRecord find = step(3).toBuilder().script("find").observed(false).build();
        StepRecord loads = step(0).toBuilder().script("require").build();
        Profile none = edit(ran(find, loads), capture -> capture.phase(Phase.IMPORT));
        Profile throwing = edit(ran(loads.toBuilder().exitCode(1).build()), capture -> capture.phase(Phase.IMPORT));

        assertEquals("", added(none, throwing));
        assertEquals(List.of(), Rules.standard().compare(none, none).limitations());
    }

    @ParameterizedTest
    @CsvSource({
        "sha512-AA, 1.0.0, registry, sha512-BB, BL705",
        "sha512-AA, 1.0.0, tarball, sha512-BB, BL705",
        "sha1-CC sha512-AA, 1.0.0, registry, sha512-BB, BL705",
        "sha512-AA, 1.0.0, registry, sha512-AA, ''",
        "sha512-AA, 1.0.1, registry, sha512-BB, ''",
        "sha512-AA, 1.0.0, directory, sha512-BB, ''",
        "sha1-CC, 1.0.0, registry, sha512-BB, ''",
        "sha512-AA, 1.0.0, bundled, , ''"
    })
    void oneVersionMustKeepItsBytes(String before, String version, String origin, String after, String expected) {
        Profile old =
                holding(installed("dep", "1.0.0").toBuilder().integrity(before).build());
        Profile now = holding(installed("dep", version).toBuilder()
                .origin(origin)
                .integrity(after)
                .build());

        assertEquals(expected, added(old, now));
        assertEquals(expected, added(now, old));
    }

    private static Profile ran(StepRecord... steps) {
        return edit(profile(), capture -> capture.steps(List.of(steps)));
    }

    private static Profile holding(InstalledPackage installed) {
        return edit(profile(), capture -> capture.packages(List.of(installed)));
    }
}
