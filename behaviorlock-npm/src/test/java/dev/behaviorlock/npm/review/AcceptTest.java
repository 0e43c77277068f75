package dev.behaviorlock.npm.review;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.behaviorlock.api.report.Acceptance;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.engine.LockSide;
import dev.behaviorlock.engine.Mode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class AcceptTest extends ProjectFixture {
    private Path base;
    private Path head;

    @BeforeEach
    void writeProjects() {
        base = base(scripted("a", "1.0.0", ""));
        head = head(
                scripted("a", "2.0.0", looksUp("a.invalid")).script("postinstall", "node s.js --now"),
                scripted("b", "1.0.0", ""));
    }

    private static Path lockBeside(Path lockfile) {
        return lockfile.resolveSibling("behaviorlock.lock");
    }

    private Report accept(String... packages) {
        return with(lock -> lock.accept(update(base, head), List.of(packages)));
    }

    private Report reviewUnder(LockSide side) {
        policy = policy.toBuilder().lock(side).build();
        return review(base, head);
    }

    private static List<String> standings(Report report) {
        return report.added().stream()
                .filter(finding -> finding.reviewLevel().reaches(ReviewLevel.HIGH))
                .map(finding -> finding.behavior().owner() + " "
                        + finding.acceptance().map(Acceptance::id).orElse("open"))
                .distinct()
                .sorted()
                .toList();
    }

    @Test
    void aChangeAcceptsItsOwnFindingsOnlyWhereThePolicySaysSo() throws IOException {
        with(lock -> lock.lock(base));
        String commented = Files.readString(lockBeside(base)).replace("\na\n", "\n# Prints a banner.\na\n");
        write(lockBeside(head), commented.replace("\n", "\r\n"));

        assertEquals(List.of("a this-change", "b open"), standings(accept("a")));
        assertEquals(1, reviewUnder(LockSide.HEAD).exitCode(ReviewLevel.HIGH));
        accept();
        String lock = Files.readString(lockBeside(head));
        contains(lock, "# Prints a banner.\r\na\r\n  BL202 network.dns query a.invalid\r\n");
        assertEquals(ReviewLevel.NONE, with(instance -> instance.check(head)).highestReviewLevel());

        Report own = reviewUnder(LockSide.HEAD);
        assertEquals(List.of("a this-change", "b this-change"), standings(own));
        assertEquals(0, own.exitCode(ReviewLevel.MEDIUM));
        assertEquals(List.of(), own.notes());
        assertEquals(List.of("a open", "b open"), standings(reviewUnder(LockSide.BASE)));
        assertEquals(List.of("a open", "b open"), standings(reviewUnder(null)));

        write(lockBeside(base), lock);
        assertEquals(List.of("a base", "b base"), standings(reviewUnder(LockSide.BASE)));
        write(lockBeside(head), lock.replace("query a.invalid", "query later.invalid"));
        Report edited = reviewUnder(LockSide.HEAD);
        contains(standings(edited), "a open, b base");
        contains(edited.notes(), "what no finding here needs: a BL202 network.dns query later.invalid");
    }

    @Test
    void whatLockWroteAcceptsAChangedScriptToo() {
        with(lock -> lock.lock(head));
        Report report = reviewUnder(LockSide.HEAD);
        contains(report.added(), "BL701");
        assertEquals(0, report.exitCode(ReviewLevel.MEDIUM));
    }

    @Test
    void nothingIsAcceptedUnseenOrByAWrongName() {
        policy = policy.toBuilder().mode(Mode.STATIC).build();
        registry.script("a-2.0.0.tgz", Integer.MAX_VALUE, exchange -> exchange.sendResponseHeaders(403, -1));
        refused("these have findings: b", () -> accept("b", "a@2.0.0"));
        contains(accept().notes(), "was not changed");
        contains(accept("a").notes(), "was not changed");
        assertFalse(Files.exists(lockBeside(head)));
        contains(accept("b").notes(), "Added to behaviorlock.lock: b BL700");
    }

    @Test
    void aDamagedLockMattersOnlyWhereItIsUsed() {
        policy = policy.toBuilder().mode(Mode.STATIC).build();
        write(lockBeside(head), "<<<<<<< HEAD\n");
        assertEquals(1, reviewUnder(null).exitCode(ReviewLevel.HIGH));
        refused("merge conflict", () -> reviewUnder(LockSide.HEAD));
        refused("merge conflict", this::accept);
    }
}
