package dev.behaviorlock.npm.review;

import static dev.behaviorlock.npm.testing.FixturePackage.named;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.report.Finding;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.npm.testing.FixturePackage;
import dev.behaviorlock.rules.Rules;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class FalseAlarmsTest extends ProjectFixture {
    private static final FixturePackage LISTS = named("lists", "1.0.0").script("postinstall", "npm ls");
    private static final FixturePackage DETECTS = scripted("detects", "1.0.0", "process.env.SOME_CI_API_TOKEN");

    @Test
    void npmsOwnStartIsNoFindingButWhatUsesTheCredentialIs() {
        Report report = review(
                base(),
                head(
                        LISTS,
                        named("prints", "1.0.0").script("postinstall", "npm ls; npm config get registry"),
                        named("preloads", "1.0.0")
                                .script("postinstall", "NODE_OPTIONS=--require=./p.txt npm ls")
                                .file("p.txt", "")));

        assertEquals(
                List.of("preloads", "prints"),
                report.added().stream()
                        .filter(finding -> finding.reviewLevel() == ReviewLevel.CRITICAL)
                        .map(finding -> finding.behavior().owner())
                        .distinct()
                        .sorted()
                        .toList());
        List<Finding> ofLists = report.added().stream()
                .filter(finding -> finding.behavior().owner().equals("lists"))
                .toList();
        assertTrue(ofLists.size() < 40, ofLists::toString);
    }

    @Test
    void aNameThatOnlyEndsLikeASecretsIsHighWhereItsValueHadAWayOut() {
        String reads = "process.env.SOME_CI_API_TOKEN;";
        policy = policy.toBuilder().secretVariables(List.of("ACME_*")).build();
        Report report = review(
                base(),
                head(
                        DETECTS,
                        scripted("sends", "1.0.0", reads + looksUp("a.invalid")),
                        scripted("starts", "1.0.0", reads + "require('child_process').execFileSync('uname')"),
                        scripted("writes", "1.0.0", reads + "require('fs').writeFileSync('out', '')"),
                        scripted("named", "1.0.0", "process.env.NPM_TOKEN"),
                        scripted("listed", "1.0.0", "process.env.ACME_TOKEN")));

        assertEquals(
                List.of("detects MEDIUM", "listed HIGH", "named HIGH", "sends HIGH", "starts HIGH", "writes HIGH"),
                report.added().stream()
                        .filter(finding -> finding.ruleId().id().equals("BL101"))
                        .map(finding -> finding.behavior().owner() + " " + finding.reviewLevel())
                        .sorted()
                        .toList());
    }

    @Test
    void everyVariableWithADecoyIsANamedSecret() throws IOException {
        List<String> named = Rules.standard().all().stream()
                .filter(rule -> rule.id().id().equals("BL101"))
                .findFirst()
                .orElseThrow()
                .patterns();
        List<String> planted = Files.readAllLines(Path.of(
                        "../behaviorlock-engine/src/main/resources/dev/behaviorlock/engine/decoy/variables.txt"))
                .stream()
                .filter(line -> !line.startsWith("#") && !line.isBlank())
                .map(line -> line.split(" ", -1)[0])
                .toList();

        assertTrue(planted.contains("NPM_TOKEN") && named.containsAll(planted), planted::toString);
    }

    @Test
    void theLockThatTheFirstReleaseWroteForThemStillPasses() {
        Path project = head(LISTS, DETECTS);
        write(project.resolveSibling("behaviorlock.lock"), """
                version 1
                observed lifecycle offline

                detects
                  BL101 environment.read read SOME_CI_API_TOKEN by "node $PACKAGE/s.js"
                  BL301 process.exec node
                  BL700 package.script postinstall "node s.js"

                lists
                  BL100 filesystem.read read $HOME/.npmrc by "node npm"
                  BL102 environment.list list *
                  BL301 process.exec node
                  BL301 process.exec npm
                  BL401 filesystem.write $HOME/.npm/**
                  BL700 package.script postinstall "npm ls"
                """);

        assertEquals(0, with(lock -> lock.check(project)).exitCode(ReviewLevel.MEDIUM));
    }
}
