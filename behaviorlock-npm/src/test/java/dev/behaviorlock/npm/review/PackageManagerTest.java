package dev.behaviorlock.npm.review;

import static dev.behaviorlock.npm.testing.FixturePackage.named;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.SourceLocation;
import dev.behaviorlock.engine.Mode;
import dev.behaviorlock.npm.DependencyUpdate;
import dev.behaviorlock.npm.testing.FixturePackage;
import dev.behaviorlock.report.ReportFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The package manager that package.json asks for is reviewed like a package of the lockfile. */
class PackageManagerTest extends ExerciseFixture {
    private static FixturePackage manager(String name, String version, String code) {
        return named(name, version).entry("bin", "manager", "cli.js").file("cli.js", READS_NPMRC + ";\n" + code);
    }

    private DependencyUpdate asking(Lockfiles kind, String before, String after) {
        write(home.resolve("base/package.json"), "{\n" + before.replace('`', '"') + "}");
        write(home.resolve("head/package.json"), "{\n" + after.replace('`', '"') + "}");
        return update(project("base", kind, named("a", "1.0.0")), project("head", kind, named("a", "1.0.0")));
    }

    @Test
    void whatItsNewVersionBeganDoingIsAFindingAtItsLineInPackageJson() {
        registry.publish(manager("pnpm", "9.1.0", ""), manager("pnpm", "9.2.0", looksUp("new.invalid")));
        DependencyUpdate update =
                asking(Lockfiles.PNPM, "`packageManager`: `pnpm@9.1.0`", "`packageManager`: `pnpm@9.2.0+sha512.ab`");
        Path kept = home.resolve("kept");
        Report report = with(lock -> lock.review(update, kept));

        assertEquals(List.of("pnpm BL202 new.invalid"), findings(report));
        assertEquals(List.of("pnpm 9.1.0 9.2.0 OBSERVED"), rows(report));
        SourceLocation location = report.packages().get(0).location().orElseThrow();
        assertEquals("head/package.json:2", location.file() + ":" + location.line());
        assertEquals(findings(report), findings(with(lock -> lock.replay(update, kept))));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            YARN  | `packageManager`: `yarn@1.22.0` | `packageManager`: `yarn@1.22.1` | [yarn 1.22.0 1.22.1 NO_SCRIPT]
            BERRY | `packageManager`: `yarn@4.0.0`  | `packageManager`: `yarn@4.1.0`  | [@yarnpkg/cli-dist 4.0.0 4.1.0 NO_SCRIPT]
            YARN  | `packageManager`: `yarn@1.22.0` | `packageManager`: `yarn@1.22.0+sha1.ab` | []
            YARN  | `packageManager`: `yarn@1.22.0` | `devEngines`: {`packageManager`: {`name`: `yarn`, `version`: `^1`}} | [yarn 1.22.0 1.22.1 NO_SCRIPT]
            YARN  | `packageManager`: `yarn@1.22.1` | `devEngines`: {`packageManager`: {`name`: `yarn`, `version`: `^1`}} | []
            YARN  | `packageManager`: `yarn@1.22.0` | `packageManager`: `yarn@1.22.0`, `devEngines`: {`packageManager`: {`name`: `yarn`, `version`: `^1`}} | []
            YARN  | `packageManager`: `yarn@1.22.0` | `packageManager`: `yarn@1.22.0`, `devEngines`: {`packageManager`: [{`name`: `yarn`, `version`: `1.22.1`}]} | [yarn 1.22.0 1.22.1 NO_SCRIPT]
            YARN  | `private`: true                 | `devEngines`: {`packageManager`: {`name`: `yarn`}} | []
            YARN  | `packageManager`: `yarn@1.22.0` | `packageManager`: `yarn@1.99.0` | [yarn 1.22.0 1.99.0 FAILED]
            """)
    void eachWayToAskNamesItsPackage(Lockfiles kind, String before, String after, String expected) {
        policy = installScripts().mode(Mode.STATIC).build();
        registry.publish(
                named("yarn", "1.22.0"),
                named("yarn", "1.22.1"),
                named("@yarnpkg/cli-dist", "4.0.0"),
                named("@yarnpkg/cli-dist", "4.1.0"));
        DependencyUpdate update = asking(kind, before, after);
        assertEquals(expected, rows(with(lock -> lock.review(update))).toString());
    }

    @Test
    void anAddressIsAFindingAndIsNeverFetched() {
        DependencyUpdate update = asking(
                Lockfiles.PNPM,
                "`packageManager`: `pnpm@9.1.0`",
                "`packageManager`: `pnpm@https://user:word@a.invalid/pnpm.tgz`");
        Report report = with(lock -> lock.review(update));
        assertEquals(1, findings(report).size());
        contains(findings(report), "pnpm BL702");
        assertFalse(ReportFormat.JSON.render(report).contains("user:word"));
        assertEquals(List.of(), registry.requests());
    }

    @Test
    void aReviewThatAnEarlierReleaseKeptSaysThatItLacksIt() throws IOException {
        Path kept = home.resolve("kept");
        DependencyUpdate same =
                asking(Lockfiles.PNPM, "`packageManager`: `pnpm@9.1.0`", "`packageManager`: `pnpm@9.1.0`");
        with(lock -> lock.review(same, kept));
        Path index = kept.resolve("review.json");
        write(index, Files.readString(index).replace("\"version\": 2,", "\"version\": 1, \"everyTarball\": true,"));

        DependencyUpdate update =
                asking(Lockfiles.PNPM, "`packageManager`: `pnpm@9.1.0`", "`packageManager`: `pnpm@9.2.0`");
        Report report = with(lock -> lock.replay(update, kept));
        assertTrue(report.isComplete());
        contains(report.notes(), "The package manager changed");
    }
}
