package dev.behaviorlock.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.npm.testing.FixturePackage;
import dev.behaviorlock.npm.testing.TestRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code inspect} and {@code diff --published}, on model-written packages whose secrets are made up. */
class PackageVerbsTest {
    private static final String KEY = "-----BEGIN " + "PRIVATE KEY-----\n" + "QUJD".repeat(16) + "\n";

    private final TestRegistry registry = TestRegistry.start();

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

    private static FixturePackage sample(String version) {
        return FixturePackage.named("sample", version).file("index.js", "").file("test/old.pem", KEY);
    }

    private Invocation published(FixturePackage next, Object... more) {
        Path directory = next.writeDirectory(home.resolve("next"));
        return Invocation.run(
                home,
                Stream.concat(Stream.of("diff", "--published", directory, "--mode", "static"), Stream.of(more))
                        .toArray());
    }

    private static List<String> targets(Invocation run, String rule) {
        return run.json().get("added").items().stream()
                .filter(finding -> finding.get("ruleId").asString().equals(rule))
                .map(finding -> finding.get("behavior").get("target").asString())
                .sorted()
                .toList();
    }

    @Test
    void inspectReportsAllThatTheLatestReleaseDoes() {
        String script = "node -e \"require('dns').lookup('old.invalid', () => {})\"";
        registry.publish(sample("3.0.0"), sample("1.0.0").script("postinstall", script));
        registry.publish(sample("2.0.0").script("postinstall", script));
        Path kept = home.resolve("kept");
        Invocation.run(home, "inspect", "sample", "--phase", "lifecycle", "--keep", kept)
                .exits(1)
                .prints("sample@2.0.0", "BL700", "BL202", "old.invalid");
        assertTrue(Files.exists(kept.resolve("candidate.profile.json")));
        assertFalse(Files.exists(kept.resolve("baseline.profile.json")));
        Invocation.run(home, "inspect", "sample@3.0.0", "--mode", "static").exits(0);
        Invocation.run(home, "inspect", "sample@^1").refuses("not exact");
        Invocation.run(home, "inspect", "missing").refuses("missing");
    }

    @Test
    void addedFilesAreListedAndOnlyNewCredentialsCount() {
        registry.publish(sample("1.0.0").file("gone.js", "").file("config.js", ""));
        FixturePackage harmless = sample("1.1.0")
                .file("lib/new.js", "const head = '-----BEGIN " + "PRIVATE KEY-----';")
                .file("lib/credentials.js", "module.exports = 1")
                .file(".env.example", "TOKEN=")
                .file("config.js", "")
                .file("README.md", "AKIA" + "IOSFODNN7EXAMPLE\n//r.invalid/:_authToken=${NPM_TOKEN}\n");
        published(harmless)
                .exits(0)
                .prints("sample@1.0.0", "Files added (4)", ".env.example, README.md", "Files removed (1): gone.js");

        String token = "npm_" + "x".repeat(36);
        FixturePackage leaky = harmless.file(".env.production", "A=b")
                .file("deploy/server.txt", KEY)
                .file("account.json", "{\"private_key\": \"" + KEY.replace("\n", "\\n") + "\"}")
                .file("config.js", "module.exports = '" + token + "'");
        Invocation run = published(leaky, "--format", "json").exits(1);
        assertEquals(
                List.of(".env.production", "account.json", "config.js", "deploy/server.txt"), targets(run, "BL720"));
        assertEquals(4, targets(run, "BL721").size());
        assertFalse(run.out().contains(token));
    }

    @Test
    void approveListsAndRecords() throws IOException {
        FixturePackage tool = sample("1.0.0").script("install", "echo \u001b[2J");
        registry.publish(tool);
        Path project = Files.createDirectory(home.resolve("app"));
        Files.writeString(project.resolve("package.json"), "{\"packageManager\": \"npm@12.0.0\"}");
        Files.writeString(
                project.resolve("package-lock.json"),
                "{\"lockfileVersion\": 3, \"packages\": {\"node_modules/sample\": {\"version\": \"1.0.0\", \"resolved\": \""
                        + registry.url() + TestRegistry.tarballPath(tool) + "\"}}}");
        Function<String, Invocation> approve = options -> Invocation.run(
                home,
                Stream.concat(
                                Stream.of("approve", "--lockfile", project, "--mode", "static"),
                                Stream.of(options.split(" ", -1)))
                        .toArray());
        assertFalse(approve.apply("--quiet")
                .exits(0)
                .prints("sample@1.0.0: undecided", "--write NAME")
                .out()
                .contains("\u001b"));
        approve.apply("--write sample --renew").refuses("only one");
        approve.apply("--format html").refuses("text or json");
        approve.apply("--write sample").exits(0).prints("Wrote package.json");
        assertEquals(
                "approved",
                approve.apply("--format json")
                        .json()
                        .get("scripts")
                        .items()
                        .get(0)
                        .get("decision")
                        .asString());

        Files.writeString(project.resolve("package.json"), "{\"allowScripts\": {\"sample@0.9.0\": true}}");
        approve.apply("--renew").exits(1).prints("was not renewed");
    }

    @Test
    void aFirstReleaseHasNothingToHideBehind() throws IOException {
        published(sample("1.0.0")).exits(1).prints("has no release of sample", "test/old.pem", "a private key");
        Path policy = Files.writeString(home.resolve("policy.json"), """
                {"waivers": [{"package": "sample", "rule": "BL720", "target": "test/*.pem", "reason": "A test key"}]}""");
        published(sample("1.0.0"), "--policy", policy).exits(0);
    }

    @Test
    void aRegistryThatRefusesIsNoFirstRelease() {
        registry.publish(sample("1.0.0")).fail("/sample", 403);
        published(sample("1.1.0")).refuses("403");
        published(sample("1.1.0"), "sample@1.0.0").refuses("--published DIR alone");
        Invocation.run(home, "diff", "sample@1.0.0").refuses("OLD and NEW");
        Invocation.run(home, "diff", "--published", "sample@1.0.0").refuses("published already");
    }
}
