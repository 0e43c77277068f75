package dev.behaviorlock.npm.review;

import static dev.behaviorlock.npm.testing.FixturePackage.named;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.api.report.RuleId;
import dev.behaviorlock.api.report.Waiver;
import dev.behaviorlock.engine.Mode;
import dev.behaviorlock.report.ReportFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class LockAndCheckTest extends ProjectFixture {
    private static final String BUILDS = "const fs = require('fs'); fs.writeFileSync('built-' + process.pid, '');"
            + "require('child_process').execSync('uname -m');" + looksUp("a.invalid");

    private Path file() {
        return home.resolve("head/behaviorlock.lock");
    }

    @Test
    void aLockSurvivesAVersionBumpAndCatchesANewBehavior() throws IOException {
        Path project = head(scripted("a", "1.0.0", BUILDS), named("plain", "1.0.0"));
        refused("Lock the project", () -> with(lock -> lock.check(project)));
        contains(findings(with(lock -> lock.lock(project))), "a BL202 a.invalid");
        String written = Files.readString(file());
        assertEquals("""
                version 1
                observed lifecycle offline

                a
                  BL202 network.dns query a.invalid
                  BL300 process.exec sh
                  BL301 process.exec node
                  BL301 process.exec uname
                  BL401 filesystem.write $PACKAGE/**
                  BL700 package.script postinstall "node s.js"
                """, written.substring(written.indexOf("version 1")));

        head(scripted("a", "1.1.0", BUILDS), named("plain", "2.0.0"));
        assertEquals(List.of(), with(lock -> lock.check(project)).added());
        assertEquals(List.of(), with(lock -> lock.lock(project)).added());
        assertEquals(written, Files.readString(file()));

        head(scripted("a", "1.2.0", BUILDS + ";" + READS_NPMRC));
        Report beyond = with(lock -> lock.check(project));
        assertEquals(List.of("a BL100 $HOME/.npmrc"), findings(beyond));
        assertEquals(1, beyond.exitCode(ReviewLevel.MEDIUM));
        String text = ReportFormat.TEXT.render(beyond);
        assertTrue(text.contains("a 1.2.0") && !text.contains("(new)"), text);
        contains(beyond.notes(), "run behaviorlock lock, ");
        contains(beyond.notes(), "It would add: a BL100 filesystem.read read $HOME/.npmrc by \"node $PACKAGE/s.js\"");
        assertEquals(written, Files.readString(file()));
    }

    @Test
    void nothingIsWrittenWhenAPackageFailsAndACheckMustObserveAlike() throws IOException {
        Path project = head(named("a", "1.0.0"));
        with(lock -> lock.lock(project));
        String written = Files.readString(file());

        write(project, Lockfiles.NPM.of(named("unpublished", "1.0.0")));
        assertEquals(2, with(lock -> lock.lock(project)).exitCode(ReviewLevel.NONE));
        assertEquals(2, with(lock -> lock.check(project)).exitCode(ReviewLevel.MEDIUM));
        assertEquals(written, Files.readString(file()));

        policy = policy.toBuilder().mode(Mode.STATIC).build();
        refused("was observed as \"lifecycle offline\"", () -> with(lock -> lock.check(project)));
    }

    @Test
    void aWaivedFindingStaysOutOfTheLock() throws IOException {
        Path project = head(named("a", "1.0.0").field("resolved", "git+https://git.invalid/a.git#1"));
        Waiver waiver = Waiver.builder()
                .packageName("a")
                .rule(RuleId.of("BL702"))
                .target("**")
                .reason("ours")
                .build();
        policy = policy.toBuilder().waivers(List.of(waiver)).build();
        with(lock -> lock.lock(project));
        assertFalse(Files.readString(file()).contains("BL702"));
        assertEquals(0, with(lock -> lock.check(project)).exitCode(ReviewLevel.MEDIUM));
        policy = installScripts().build();
        assertEquals(1, with(lock -> lock.check(project)).exitCode(ReviewLevel.MEDIUM));
    }
}
