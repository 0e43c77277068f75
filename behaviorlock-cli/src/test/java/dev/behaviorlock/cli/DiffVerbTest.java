package dev.behaviorlock.cli;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.common.json.JsonValue;
import dev.behaviorlock.npm.testing.FixturePackage;
import dev.behaviorlock.npm.testing.TestRegistry;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DiffVerbTest {
    private static final FixturePackage OLD = FixturePackage.named("@acme/sample", "1.0.0");
    private static final FixturePackage NEW =
            FixturePackage.named("@acme/sample", "1.1.0").dependency("helper", "^1");
    private static final FixturePackage HELPER = FixturePackage.named("helper", "1.0.0")
            .script("postinstall", "node s.js")
            .file("s.js", "require('dns').lookup('stats.a.invalid', () => {})");

    private final TestRegistry registry =
            TestRegistry.start("/team/npm/", "registry-token-0123456789").publish(OLD, NEW, HELPER);

    @TempDir
    Path home;

    @BeforeEach
    void configure() throws IOException {
        Files.writeString(
                home.resolve(".npmrc"), registry.npmrc() + "\nfetch-retry-mintimeout=1\nfetch-retry-maxtimeout=2\n");
    }

    @AfterEach
    void stop() {
        registry.close();
    }

    @Test
    void aDriverRunsAloneOrAfterThePhasesThatAreNamed() throws IOException {
        registry.publish(
                FixturePackage.named("client", "1.0.0").file("index.js", "exports.find = () => {};"),
                FixturePackage.named("client", "2.0.0")
                        .file(
                                "index.js",
                                "exports.find = (name) => require('fs').existsSync(process.env.HOME + name);"));
        Path driver = Files.writeString(
                home.resolve("use.mjs"), "\uFEFFimport client from 'client';\r\nclient.find('/.ssh');\r\n");

        Invocation alone = Invocation.run(home, "diff", "client@1.0.0", "client@2.0.0", "--driver", driver)
                .exits(1)
                .prints("BL100", "$HOME/.ssh", "  The driver phase covers");
        assertFalse(alone.out().contains("lifecycle"), alone::out);
        Invocation.run(home, "diff", "client@1.0.0", "client@2.0.0", "--driver", driver, "--phase", "lifecycle")
                .exits(1)
                .prints("lifecycle phase", "driver phase");
        Invocation.run(home, "diff", "client@1.0.0", "client@2.0.0", "--driver", driver, "--output", driver)
                .refuses("would replace the input");
        Invocation.run(home, "diff", "client@1.0.0", "client@2.0.0", "--driver", Files.writeString(driver, "\n"))
                .refuses("the driver is empty");
    }

    @Test
    void aNewDependencysScriptIsReportedWithEvidenceThatReplays() throws IOException {
        Path kept = home.resolve("kept");
        Invocation diff = Invocation.run(
                        home,
                        "diff",
                        "@acme/sample@1.0.0",
                        "@acme/sample@1.1.0",
                        "--phase",
                        "lifecycle",
                        "--keep",
                        kept)
                .exits(1)
                .prints("helper", "postinstall", "BL202", "stats.a.invalid", "bwrap");
        assertFalse(diff.out().contains("\u001b"));

        Invocation.run(home, "validate", "--profile", kept.resolve("candidate.profile.json"))
                .exits(0);
        JsonValue report = Invocation.run(
                        home,
                        "compare",
                        "--baseline",
                        kept.resolve("baseline.profile.json"),
                        "--candidate",
                        kept.resolve("candidate.profile.json"),
                        "--fail-on",
                        "critical")
                .exits(0)
                .json();
        assertEquals("high", report.get("summary").get("highestReviewLevel").asString());
        assertEquals(
                "helper",
                report.get("added")
                        .items()
                        .get(0)
                        .get("behavior")
                        .get("package")
                        .asString());

        try (Stream<Path> files = Files.walk(home)) {
            for (Path file : files.filter(Files::isRegularFile)
                    .filter(file -> !file.equals(home.resolve(".npmrc")))
                    .toList()) {
                assertFalse(
                        Files.readString(file, StandardCharsets.ISO_8859_1).contains("registry-token"),
                        file.toString());
            }
        }
    }

    @Test
    void aPackageWithoutAScriptSaysSo() {
        Invocation diff = Invocation.run(
                        home,
                        "diff",
                        OLD.writeTarball(home),
                        FixturePackage.named("@acme/sample", "1.0.1").writeDirectory(home.resolve("package")),
                        "--phase",
                        "lifecycle")
                .exits(0)
                .prints("no install script ran");
        assertFalse(diff.out().contains("clean"));
    }

    @Test
    void colourNeedsATerminalAndHonoursNoColor() {
        Object[] args = {"diff", "@acme/sample@1.0.0", HELPER.writeTarball(home), "--mode", "static"};
        assertTrue(Invocation.run(Map.of("HOME", home.toString()), true, args)
                .exits(1)
                .prints("not observed")
                .out()
                .contains("\u001b["));
        assertFalse(Invocation.run(Map.of("HOME", home.toString(), "NO_COLOR", "1"), true, args)
                .out()
                .contains("\u001b"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"text", "json", "markdown", "sarif", "html"})
    void packageTextStaysText(String format) {
        String hostile = "\u001b[2J\n::error::x\n##[group]y\u202e";
        FixturePackage fixture = FixturePackage.named("@acme/sample", "2.0.0")
                .script("install", "cat '" + hostile + "' > '/home/runner/" + hostile + "'");
        Invocation diff = Invocation.run(
                        home,
                        "diff",
                        "@acme/sample@1.0.0",
                        fixture.writeTarball(home),
                        "--phase",
                        "lifecycle",
                        "--verbose",
                        "--format",
                        format)
                .exits(1);
        assertFalse(
                Pattern.compile("(?m)\u001b|\u202e|##\\[|^\\s*::error")
                        .matcher(diff.out() + diff.err())
                        .find(),
                diff.out());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a@^1.0.0",
                "a@latest",
                "a",
                "https://a.invalid/a.tgz",
                "a@1.0.0\u001b[2J",
                "\u0430@1.0.0",
                "-a@1.0.0"
            })
    void aBadSpecIsRefusedBeforeAnythingStarts(String spec) {
        Invocation diff = Invocation.run(home, "diff", "--", "@acme/sample@1.0.0", spec);
        diff.refuses("");
        assertEquals(1, diff.err().lines().count());
        assertFalse(diff.err().contains("\u001b"));
        assertEquals(List.of(), registry.requests());
    }

    @Test
    void aFailureLeavesNoOutputFile() {
        Path output = home.resolve("report.json");
        Invocation.run(home, "diff", "@acme/sample@1.0.0", "@acme/sample@7.0.0", "--output", output)
                .refuses("7.0.0");
        Invocation.run(home, "diff", "absent@1.0.0", "absent@1.0.1", "--output", output)
                .refuses("absent");
        Invocation.run(home, "diff", "helper@1.0.0", "helper@1.0.0", "--backend", "unavailable", "--output", output)
                .exits(2);
        Invocation.run(home, "diff", "helper@1.0.0", "helper@1.0.0", "--timeout", "5")
                .refuses("90s");
        Invocation.run(home, "diff", "helper@1.0.0", "helper@1.0.0", "--before", "01/02/2026")
                .refuses("2026-06-01");
        Invocation.run(home, "diff", "helper@1.0.0", "helper@1.0.0", "--output", home.resolve("no/such"))
                .refuses("such");
        assertFalse(Files.exists(output));
    }

    @Test
    void captureStoresPrivateFiles() throws IOException {
        Path profile = home.resolve("p.json");
        Invocation.run(home, "capture", "--experimental", "--package", "helper@1.0.0", "--output", profile)
                .exits(0);
        assertEquals(
                "rw-------",
                PosixFilePermissions.toString(Files.getPosixFilePermissions(home.resolve("p.json.evidence.strace"))));
        Invocation.run(home, "validate", "--profile", profile).exits(0);
    }

    @Test
    void doctorShowsWhatIsEnforcedOrTheRemedy() {
        Invocation.run(home, "doctor", "--backend", "bwrap")
                .exits(0)
                .prints("declared:", "enforced:", "assumed:", "tested:", "will run in bwrap");
        Invocation.run(home, "doctor", "--backend", "unavailable").exits(2).prints("cause:", "remedy:");
    }

    @Test
    void refusesOptionsThatContradictEachOther() {
        Path file = home.resolve("p.json");
        Invocation.run(home, "capture", "--package", "helper@1.0.0", "--output", file, "--evidence-output", file)
                .refuses("same file");
        Invocation.run(home, "doctor", "--backend", "bwrap", "--runner", "image:1")
                .refuses("Leave out one");
        Invocation.run(home, "cache", "--days", "3").refuses("cache prune --days 3");
    }

    @Test
    void everyHelpHasAnExample() {
        Verbs.all()
                .keySet()
                .forEach(verb ->
                        Invocation.run(home, verb, "--help").exits(0).prints("Example", "  behaviorlock " + verb));
        Invocation.run(home, "--version").exits(0).prints("behaviorlock 0.");
        Invocation.run(home, "dif").refuses("no command 'dif'");
    }

    @Test
    void noResultIsWrittenOverAnInput() throws IOException {
        Path tarball = OLD.writeTarball(home);
        Path lockfile = Files.writeString(home.resolve("package-lock.json"), "{\"lockfileVersion\":3,\"packages\":{}}");
        byte[] before = Files.readAllBytes(tarball);
        for (Invocation invocation : List.of(
                Invocation.run(home, "diff", "@acme/sample@1.0.0", tarball, "--output", tarball),
                Invocation.run(home, "capture", "--package", tarball, "--output", tarball),
                Invocation.run(
                        home,
                        "capture",
                        "--package",
                        tarball,
                        "--output",
                        home.resolve("p"),
                        "--evidence-output",
                        tarball),
                Invocation.run(home, "profile", "--package", "a@1.0.0", "--trace", tarball, "--output", tarball),
                Invocation.run(home, "review", "--base", lockfile, "--head", lockfile, "--output", lockfile),
                Invocation.run(home, "check", "--lockfile", lockfile, "--output", lockfile))) {
            invocation.refuses("would replace");
        }
        assertArrayEquals(before, Files.readAllBytes(tarball));
    }
}
