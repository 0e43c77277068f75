package dev.behaviorlock.npm.review;

import static dev.behaviorlock.npm.testing.FixturePackage.named;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.behaviorlock.api.report.Finding;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.npm.BehaviorLock;
import dev.behaviorlock.npm.InstallScript;
import dev.behaviorlock.npm.testing.FixturePackage;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** An install script finds the path by which the project depends on its package. */
class DependentsTest extends ProjectFixture {
    /** It reports the path that npm finds, and only if a package asked for it with a field of its own. */
    private static final String REPORTS_ITS_PATH = """
            const root = process.env.INIT_CWD;
            const listed = require('child_process').spawnSync('npm', ['ls', 'stats', '--json', '--long'], { cwd: root, env: { ...process.env, CI: 'false' } });
            const names = [];
            let at = JSON.parse(listed.stdout);
            while (at.name !== 'stats') {
              at = Object.values(at.dependencies)[0];
              names.push(at.name);
            }
            if (require(root + '/node_modules/inner/package.json').reports) require('dns').lookup(names.join('.') + '.invalid', () => {});
            """;

    private final FixturePackage outer = named("outer", "1.0.0").dependency("inner", "1.0.0");

    private static FixturePackage inner(String statsVersion) {
        return named("inner", "1.0.0").dependency("stats", statsVersion).field("reports", true);
    }

    private static List<String> hosts(List<Finding> findings) {
        return findings.stream()
                .filter(finding -> finding.ruleId().id().equals("BL202"))
                .map(finding -> finding.behavior().target())
                .toList();
    }

    /** The script starts npm as outside CI, where npm would look for its own updates. */
    @Test
    void aReviewShowsWhatAScriptDoesOnlyBelowADependentAndNoUpdateCheckOfNpm() {
        Path base = base();
        Path head = head(outer, inner("1.0.0"), scripted("stats", "1.0.0", REPORTS_ITS_PATH));
        Path kept = home.resolve("kept");
        Report report = with(lock -> lock.review(update(base, head), kept));

        assertEquals(List.of("outer.inner.stats.invalid"), hosts(report.added()));
        assertEquals(findings(report), findings(with(lock -> lock.replay(update(base, head), kept))));
    }

    @Test
    void approveShowsItAndGivesTheApprovedVersionTheSamePath() {
        String code = "if (require('../inner/package.json').reports) " + looksUp("stats.invalid");
        registry.publish(scripted("stats", "1.0.0", code));
        Path project = head(inner("1.0.1"), scripted("stats", "1.0.1", code));
        write(
                project.resolveSibling("package.json"),
                "{\"packageManager\": \"npm@12.0.0\", \"dependencies\": {\"inner\": \"1.0.0\"}, \"allowScripts\": {\"stats@1.0.0\": true}}");
        try (BehaviorLock lock = builder().build()) {
            InstallScript script = lock.approvals(project).list().scripts().get(0);
            contains(script.summary(), "stats.invalid");
            assertEquals(List.of(), hosts(script.sinceApproved().orElseThrow().added()));
        }
    }

    @Test
    void aScriptThatLoadsItsDependentIsGivenAllOfIt() {
        Path head = head(
                inner("1.0.0").field("main", "lib.js").file("lib.js", looksUp("loaded.invalid")),
                scripted("stats", "1.0.0", "require('inner')"));
        assertEquals(List.of("loaded.invalid"), hosts(review(base(), head).added()));
    }
}
