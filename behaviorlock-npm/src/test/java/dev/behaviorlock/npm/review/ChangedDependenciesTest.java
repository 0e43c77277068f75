package dev.behaviorlock.npm.review;

import static dev.behaviorlock.npm.testing.FixturePackage.named;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.common.json.JsonValue;
import dev.behaviorlock.npm.Batch;
import dev.behaviorlock.npm.BehaviorLock;
import dev.behaviorlock.npm.PackageRef;
import dev.behaviorlock.npm.testing.FixturePackage;
import dev.behaviorlock.report.ReportFormat;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A diff exercises the dependencies that changed, as a review does. */
class ChangedDependenciesTest extends ExerciseFixture {
    private static final String SECRET = "pad BL100 $HOME/.npmrc";
    private final FixturePackage older =
            named("app", "1.0.0").dependency("kept", "1.0.0").dependency("pad", "1.0.0");
    private final FixturePackage newer =
            named("app", "1.0.1").dependency("kept", "1.0.0").dependency("pad", "2.0.0");

    ChangedDependenciesTest() {
        registry.publish(
                named("kept", "1.0.0"),
                named("pad", "1.0.0").file("index.js", "exports.pad = () => 1;"),
                named("pad", "2.0.0").file("index.js", "exports.pad = () => " + READS_NPMRC + ";"));
    }

    @Test
    void anUpdateThatOnlyMovesADependencyShowsWhatItsCodeBeganDoing() {
        registry.publish(older, newer);
        Path kept = home.resolve("kept");
        Report report = with(lock -> lock.diff(PackageRef.parse("app@1.0.0"), PackageRef.parse("app@1.0.1"), kept));

        assertEquals(List.of(SECRET), findings(report));
        assertEquals(List.of("pad 1.0.0 2.0.0 OBSERVED"), rows(report));
        assertEquals(List.of("app", "pad"), report.packages().get(0).dependencyPath());
        assertEquals("1 of 1", receipt(report, "pad"));
        String text = ReportFormat.TEXT.render(report);
        assertTrue(text.startsWith("app@1.0.0 -> app@1.0.1\n"), text);
        assertFalse(text.contains("project's own code"), text);
        JsonValue json = Json.read(ReportFormat.JSON.render(report).getBytes(StandardCharsets.UTF_8), "report");
        assertEquals("pkg:npm/app@1.0.0", json.get("baseline").get("purl").asString());
        assertEquals("pkg:npm/app@1.0.1", json.get("candidate").get("purl").asString());

        Path ofPad = kept.resolve("dependencies/pad@2.0.0");
        assertEquals(
                List.of(SECRET),
                findings(with(lock -> lock.compare(
                        lock.profiles().read(ofPad.resolve("baseline.profile.json")),
                        lock.profiles().read(ofPad.resolve("candidate.profile.json"))))));

        Path lines = home.resolve("batch.jsonl");
        List<Report> ofBatch = new ArrayList<>();
        try (BehaviorLock lock = builder().build()) {
            lock.batch(Batch.builder()
                    .pairs(lock.history("app"))
                    .output(lines)
                    .onPair((pair, one) -> ofBatch.add(one))
                    .build());
        }
        assertEquals(rows(report), rows(ofBatch.get(0)));
        assertEquals(List.of(SECRET), findings(ofBatch.get(0)));
    }

    @Test
    void inspectExercisesEveryDependencyOfALocalPackageEvenOneThatNeedsThatPackage() {
        registry.publish(named("plugin", "1.0.0")
                .entry("peerDependencies", "app", "*")
                .file("index.js", "require('app').secret();"));
        FixturePackage local = newer.dependency("plugin", "1.0.0").file("index.js", "exports.secret = () => {};");
        Report report = with(lock -> lock.inspect(PackageRef.ofTarball(local.tarball())));

        contains(of(report, "pad"), "BL100 $HOME/.npmrc");
        assertEquals(List.of("kept - 1.0.0 OBSERVED", "pad - 2.0.0 OBSERVED", "plugin - 1.0.0 OBSERVED"), rows(report));
        assertEquals(
                List.of(), exercised(report, "plugin").candidate().coverage().gaps());
        assertTrue(ReportFormat.TEXT.render(report).startsWith("app@1.0.1\n"));
    }

    @Test
    void aNamedPhaseRunsNoDependencysCode() {
        policy = installScripts().build();
        Report report =
                with(lock -> lock.diff(PackageRef.ofTarball(older.tarball()), PackageRef.ofTarball(newer.tarball())));
        assertEquals(List.of(), findings(report));
        assertEquals(List.of(), rows(report));
    }

    @Test
    void anOldVersionThatIsGoneDoesNotMakeAnUpdateANewPackage() {
        String code = "exports.pad = () => " + looksUp("a.invalid") + ";";
        Path base = write(home.resolve("base/package-lock.json"), Lockfiles.NPM.of(named("gone", "1.0.0")));
        Path head = head(
                named("gone", "1.0.1").file("index.js", code),
                named("fresh", "1.0.0").file("index.js", code));
        Path kept = home.resolve("kept");
        Report report = with(lock -> lock.review(update(base, head), kept));

        assertEquals(List.of("gone BL202 a.invalid"), findings(report));
        contains(of(report, "fresh"), "medium BL202 a.invalid");
        assertEquals(findings(report), findings(with(lock -> lock.replay(update(base, head), kept))));
    }
}
