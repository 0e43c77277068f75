package dev.behaviorlock.npm.review;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.engine.Policy;
import dev.behaviorlock.npm.DependencyUpdate;
import dev.behaviorlock.npm.testing.FixturePackage;
import dev.behaviorlock.report.ReportFormat;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class DeniedScriptsTest extends ProjectFixture {
    private Path denying(String directory, String manager, boolean denied, FixturePackage... packages) {
        write(
                home.resolve(directory).resolve("package.json"),
                "{\"packageManager\": \"" + manager + "\", \"allowScripts\": {\"a\": " + !denied + "}}");
        FixturePackage[] resolved = packages.clone();
        for (int i = 0; i < resolved.length; i++) {
            resolved[i] = resolved[i].field("resolved", registry.url() + "a/-/a-1.0.0.tgz");
        }
        return project(directory, Lockfiles.NPM, resolved);
    }

    private static List<String> open(Report report) {
        return report.added().stream()
                .filter(finding -> finding.isOpen() && finding.reviewLevel().reaches(ReviewLevel.HIGH))
                .map(finding -> finding.ruleId() + " " + finding.behavior().target())
                .sorted()
                .toList();
    }

    @Test
    void aDenialCountsWhereItIsObeyedAndUntilItEnds() throws Exception {
        FixturePackage a = scripted("a", "1.0.0", looksUp("a.invalid"));
        List<String> all = List.of("BL202 a.invalid", "BL700 node s.js");
        assertEquals(all, open(review(denying("base", "npm@11.0.0", true), denying("head", "npm@11.0.0", true, a))));

        Path repository = denying("repo", "npm@12.0.0", true).getParent();
        git(repository, "init", "-q");
        commit(repository);
        DependencyUpdate.Builder last = DependencyUpdate.builder()
                .directory(repository)
                .baseRevision("HEAD^")
                .headRevision("HEAD");
        denying("repo", "npm@12.0.0", true, a);
        commit(repository);
        Report denied = with(lock -> lock.review(last.build()));
        assertEquals(0, denied.exitCode(ReviewLevel.HIGH));
        contains(ReportFormat.MARKDOWN.render(denied), "the project denies this install script");

        denying("repo", "npm@12.0.0", false, a);
        commit(repository);
        assertEquals(all, open(with(lock -> lock.review(last.build()))));
    }

    @Test
    void whatTheDeniedPackageDoesWhenLoadedStillCounts() {
        policy = Policy.builder().build();
        FixturePackage a = scripted("a", "1.0.0", looksUp("a.invalid")).file("index.js", looksUp("loaded.invalid"));
        Report report = review(denying("base", "npm@12.0.0", true), denying("head", "npm@12.0.0", true, a));
        assertEquals(
                List.of("BL202 loaded.invalid"),
                open(report).stream()
                        .filter(line -> line.startsWith("BL202") || line.startsWith("BL7"))
                        .toList());
    }
}
