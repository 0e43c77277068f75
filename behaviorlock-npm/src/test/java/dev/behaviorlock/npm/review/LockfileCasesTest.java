package dev.behaviorlock.npm.review;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.engine.Mode;
import dev.behaviorlock.npm.testing.FixturePackage;
import dev.behaviorlock.npm.testing.TestRegistry;
import dev.behaviorlock.report.ReportFormat;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Small, inert, model-written lockfiles on which a review was once quiet or wrong. They are under {@code cases}. */
class LockfileCasesTest extends ProjectFixture {
    private static final Pattern TARBALL = Pattern.compile("(.+)-([\\d.]+)\\.tgz");

    private Path cases;

    @BeforeEach
    void publish() throws IOException, URISyntaxException {
        cases = Path.of(getClass().getResource("cases").toURI());
        try (Stream<Path> files = Files.list(cases.resolve("packages"))) {
            for (Path file : files.sorted().toList()) {
                MatchResult name = TARBALL.matcher(file.getFileName().toString())
                        .results()
                        .findFirst()
                        .orElseThrow();
                registry.publish(
                        FixturePackage.named(name.group(1).replace('+', '/'), name.group(2)), Files.readAllBytes(file));
            }
        }
    }

    private Report review(String name) {
        return review(cases.resolve(name + "/base"), cases.resolve(name + "/head"));
    }

    private static String text(Report report) {
        return ReportFormat.TEXT.render(report);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    npm-scripts-in-lockfile  | 1 | plain BL707
                    npm-false-bundle         | 1 | extra BL100, extra BL700
                    npm-other-platform       | 1 | extra BL700, extra BL707
                    npm-missing-entry        | 2 | ''
                    npm-inner-shrinkwrap     | 1 | wraps BL709
                    pnpm-optional-overridden | 1 | plain BL100, plain BL700
                    yarn1-peer-change        | 1 | plugin BL100
                    berry-resolution-miss    | 1 | user BL100
                    npm-version-4            | 1 | plain BL100, plain BL700
                    pnpm5                    | 1 | leaf BL100, leaf BL700
                    berry-project-name       | 1 | leaf BL100, leaf BL700
                    berry-long-key           | 1 | leaf BL100, leaf BL700
                    npm-bundled-unlisted     | 0 | ''
                    pnpm-runtime             | 1 | node BL702
                    """)
    void eachGivesItsFindings(String name, int exitCode, String expected) {
        Report report = review(name);
        assertEquals(
                expected,
                findings(report).stream()
                        .map(finding -> finding.replaceFirst("(\\.invalid)?( BL\\d+).*", "$2"))
                        .distinct()
                        .collect(Collectors.joining(", ")));
        assertEquals(exitCode, report.exitCode(ReviewLevel.HIGH), () -> text(report));
        assertEquals(name.equals("npm-missing-entry"), text(report).contains("does not pin"));
        assertEquals(
                name.matches("npm-(other-platform|bundled-unlisted)"),
                text(report).contains("its code did not run"));
    }

    @ParameterizedTest
    @CsvSource({"pnpm-second-manifest, BL710", "yarn1-linked-manifest, BL710", "yarn1-gyp-beside-preinstall, BL700"})
    void aTarballIsReadAsItsLockfilesManagerReadsIt(String name, String rule) {
        policy = policy.toBuilder().mode(Mode.STATIC).build();
        contains(findings(review(name)), rule);
    }

    @Test
    void aScopeComesFromTheRegistryInYarnsSettings() throws IOException {
        try (TestRegistry own = TestRegistry.start("/own/", "scope-token")) {
            own.publish(
                    FixturePackage.named("@corp.invalid/twin", "1.0.0"), scripted("@corp.invalid/twin", "1.1.0", ""));
            for (String side : List.of("base", "head")) {
                Path given = cases.resolve("berry-yarnrc-other-registry/" + side);
                write(home.resolve(side + "/yarn.lock"), Files.readString(given.resolve("yarn.lock")));
                write(
                        home.resolve(side + "/.yarnrc.yml"),
                        Files.readString(given.resolve(".yarnrc.yml"))
                                        .replace("https://packages.corp.invalid/", own.url())
                                + "    npmAuthToken: ${NOT_SET:-scope-token}\n");
            }
            assertEquals(
                    List.of("@corp.invalid/twin BL700 node s.js"),
                    findings(review(home.resolve("base"), home.resolve("head"))));
            assertEquals(List.of(), registry.requests());
        }
    }

    @Test
    void anAddressInPlaceOfAVersionIsARegistryPackage() {
        policy = policy.toBuilder().mode(Mode.STATIC).build();
        Report report = review("npm1-url-version");
        assertEquals(List.of("leaf.invalid BL700 node s.js"), findings(report));
        assertEquals(List.of("leaf.invalid 1.0.0 1.1.0 SKIPPED"), rows(report));
    }

    @Test
    void whatCannotBeReviewedIsCalledByItsNameAndHasARemedy() {
        contains(review("pnpm-jsr").packages().get(0).details(), "set @jsr:registry");
        refused("rename the dependency", () -> review("yarn1-slash-alias"));
        String runtime = text(review("pnpm-runtime"));
        contains(runtime, "a runtime that pnpm downloads");
        assertFalse(runtime.contains("no earlier version") || runtime.contains("package inspected"), runtime);
    }
}
