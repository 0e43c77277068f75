package dev.behaviorlock.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.profile.Capture;
import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.engine.run.Engine;
import dev.behaviorlock.npm.BehaviorLock;
import dev.behaviorlock.npm.PackageRef;
import dev.behaviorlock.npm.testing.FixturePackage;
import dev.behaviorlock.npm.testing.TestRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What each command observes when no phase is given. */
class DefaultPhasesTest {
    private static final FixturePackage OLD =
            FixturePackage.named("sample", "1.0.0").file("index.js", "exports.pad = (text) => ' ' + text;");
    private static final FixturePackage NEW =
            FixturePackage.named("sample", "1.1.0").file("index.js", """
                    exports.pad = (text) => {
                      require('fs').readFileSync(require('os').homedir() + '/.aws/credentials');
                      return ' ' + text;
                    };
                    """);
    private static final FixturePackage SCRIPTED =
            FixturePackage.named("scripted", "1.0.0").script("postinstall", "true");

    private final TestRegistry registry = TestRegistry.start().publish(OLD, NEW, SCRIPTED);

    @TempDir
    Path home;

    @BeforeEach
    void configure() throws IOException {
        Files.writeString(home.resolve(".npmrc"), registry.npmrc());
    }

    @AfterEach
    void stop() {
        registry.close();
    }

    /** Runs a command line, in which {@code ~} is the home directory. */
    private Invocation run(String line) {
        return Invocation.run(
                home,
                Stream.of(line.split(" ", -1))
                        .map(word -> word.replace("~", home.toString()))
                        .toArray());
    }

    private void project(String directory, FixturePackage fixture) throws IOException {
        Files.writeString(
                Files.createDirectories(home.resolve(directory)).resolve("package-lock.json"),
                "{\"lockfileVersion\": 3, \"packages\": {\"node_modules/%s\": {\"version\": \"%s\"}}}"
                        .formatted(fixture.name(), fixture.version()));
    }

    private String observedIn(String profile) {
        Capture capture = Engine.store().read(home.resolve(profile)).profile().capture();
        return capture.phase() + " " + capture.network();
    }

    @Test
    void diffAndInspectEndAtTheirBudget() {
        registry.publish(FixturePackage.named("sample", "2.0.0").script("install", "sleep 3000"));
        for (String command : List.of("diff sample@1.0.0 sample@2.0.0", "inspect sample@2.0.0")) {
            run(command + " --timeout 1h --budget 1s --format json")
                    .exits(2)
                    .prints("\"failureReason\": \"out-of-time\"");
        }
    }

    @Test
    void theCommandLineAddsItsOwnAdviceToAnErrorOfTheLibrary() {
        run("diff sample@1.0.0 sample@1.1.0 --offline").refuses("while online. Run once without --offline.");
    }

    @Test
    void diffCallsTheChangedCodeUnlessAPhaseIsNamed() throws IOException {
        String diff = "diff sample@1.0.0 sample@1.1.0";
        run(diff + " --keep ~/default").exits(1).prints(".aws/credentials");
        assertEquals("lifecycle sinkhole", observedIn("default/candidate.profile.json"));
        assertEquals("exercise sinkhole", observedIn("default/candidate.exercise.profile.json"));

        Files.writeString(home.resolve("policy.json"), "{\"threshold\": \"medium\"}");
        run(diff + " --policy ~/policy.json").exits(1).prints(".aws/credentials");
        run(diff + " --policy ~/policy.json --phase lifecycle --keep ~/named").exits(0);
        assertEquals("lifecycle none", observedIn("named/candidate.profile.json"));
        run(diff + " --phase lifecycle,lifecycle").refuses("--phase cannot be");
    }

    @Test
    void aCaptureIsOfInstallScriptsWithoutTheSinkhole() {
        run("capture --package scripted@1.0.0 --output ~/cli.json").exits(0);
        assertEquals("lifecycle none", observedIn("cli.json"));
        try (BehaviorLock lock =
                BehaviorLock.builder().cacheDirectory(home.resolve("cache")).build()) {
            lock.capture(PackageRef.of(SCRIPTED.writeTarball(home)), Phase.LIFECYCLE, home.resolve("sdk.json"));
        }
        assertEquals("lifecycle none", observedIn("sdk.json"));
    }

    @Test
    void checkFollowsTheLock() throws IOException {
        project("app", NEW);
        run("lock --lockfile ~/app --phase lifecycle --sinkhole").exits(0);
        run("check --lockfile ~/app").exits(0);
        run("check --lockfile ~/app --deep").refuses("--phase lifecycle --sinkhole");
        project("app", SCRIPTED);
        run("check --lockfile ~/app").exits(1).prints("run `behaviorlock lock --phase lifecycle --sinkhole`");
    }

    @Test
    void aResumedBatchFollowsItsOutput() throws IOException {
        String batch = "batch ~/pairs.tsv --output ~/out.jsonl";
        Files.writeString(home.resolve("pairs.tsv"), "sample@1.1.0 sample@1.0.0\n");
        run(batch + " --phase lifecycle").exits(0);
        Files.writeString(home.resolve("pairs.tsv"), "sample@1.0.0 sample@1.1.0\n");
        run(batch + " --deep").refuses("Choose another output");
        run(batch).exits(0);
        List<String> lines = Files.readAllLines(home.resolve("out.jsonl"));
        assertEquals(2, lines.size());
        assertTrue(lines.get(1).contains("\"observation\":\"isolated lifecycle\""), lines.get(1));
    }

    @Test
    void aKeptReviewDoesNotChooseItsPhasesButTheErrorNamesThem() throws IOException {
        project("base", OLD);
        for (FixturePackage head : List.of(NEW, SCRIPTED)) {
            project("head", head);
            String review = "review --base ~/base --head ~/head --fail-on critical ";
            run(review + "--phase lifecycle --keep ~/" + head.name()).exits(0);
            run(review + "--from ~/" + head.name()).refuses("give --phase lifecycle.");
            run(review + "--phase lifecycle --from ~/" + head.name()).exits(0);
        }
    }
}
