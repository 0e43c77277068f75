package dev.behaviorlock.npm.review;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.behaviorlock.api.report.Finding;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.engine.LockSide;
import dev.behaviorlock.engine.Mode;
import dev.behaviorlock.npm.DependencyUpdate;
import dev.behaviorlock.npm.testing.FixturePackage;
import dev.behaviorlock.report.ReportFormat;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Real commits, reviewed without a sandbox: which lockfiles are compared does not depend on one. */
class SeveralLockfilesTest extends ProjectFixture {
    private static final FixturePackage OLD = scripted("old", "1.0.0", "");
    private static final FixturePackage ADDED = scripted("added", "1.0.0", "");

    private Path repository;

    @BeforeEach
    void commitBase() throws Exception {
        policy = policy.toBuilder().mode(Mode.STATIC).build();
        repository = home.resolve("repo");
        project("repo", Lockfiles.NPM);
        project("repo/docs", Lockfiles.NPM, OLD);
        write(repository.resolve("docs/package.json"), "{}");
        git("init", "-q");
        commit();
    }

    private void git(String... arguments) throws Exception {
        git(repository, arguments);
    }

    private void commit() throws Exception {
        commit(repository);
    }

    private DependencyUpdate.Builder lastCommit() {
        return DependencyUpdate.builder()
                .directory(repository)
                .baseRevision("HEAD~")
                .headRevision("HEAD");
    }

    private Report review(DependencyUpdate.Builder update) {
        return with(lock -> lock.review(update.build()));
    }

    private static List<String> scripts(Report report) {
        return report.added().stream()
                .filter(Finding::isOpen)
                .map(finding -> finding.location().orElseThrow().file() + " "
                        + finding.behavior().owner())
                .toList();
    }

    @Test
    void otherLockfilesAreNamedOrReviewedAndAcceptedEachInItsPlace() throws Exception {
        project("repo/docs", Lockfiles.NPM, OLD, ADDED);
        project("repo/tools/cli", Lockfiles.PNPM, OLD);
        project("repo/node_modules/x", Lockfiles.NPM, ADDED);
        commit();
        String ofRoot = ReportFormat.TEXT.render(review(lastCommit()));
        contains(ofRoot, "2 other lockfiles changed and were not reviewed");
        contains(ofRoot, "docs/package-lock.json, tools/cli/pnpm-lock.yaml");

        DependencyUpdate all = lastCommit().allLockfiles(true).build();
        Report report = with(lock -> lock.review(all, home.resolve("kept")));
        List<String> both = List.of("docs/package-lock.json added", "tools/cli/pnpm-lock.yaml old");
        assertEquals(both, scripts(report));
        assertEquals(report, with(lock -> lock.replay(all, home.resolve("kept"))));
        assertFalse(with(lock -> lock.replay(all, home.resolve("nothing"))).isComplete());
        assertEquals(both, scripts(review(lastCommit().headFile(Path.of(".")).allLockfiles(true))));

        with(lock -> lock.accept(all, List.of("added")));
        contains(Files.readString(repository.resolve("docs/behaviorlock.lock")), "added\n  BL700");
        assertFalse(Files.exists(repository.resolve("tools/cli/behaviorlock.lock")));
        commit();
        policy = policy.toBuilder().lock(LockSide.HEAD).build();
        assertEquals(
                both.subList(1, 2),
                scripts(review(lastCommit().baseRevision("HEAD~2").allLockfiles(true))));
    }

    @Test
    void aWorkspacesManifestAloneCanMakeAnInstallDiffer() throws Exception {
        write(repository.resolve("package.json"), "{\"workspaces\": [\"packages/*\"]}");
        write(
                repository.resolve("package-lock.json"),
                "{\"lockfileVersion\": 3, \"packages\": {\"\": {}, \"packages/app\": {}}}");
        commit();
        write(
                repository.resolve("packages/app/package.json"),
                "{\"name\": \"app\", \"dependencies\": {\"added\": \"1\"}}");
        commit();
        contains(review(lastCommit().allLockfiles(true)).packages(), "which the lockfile does not pin");
    }

    @Test
    void aMovedLockfileIsFollowed() throws Exception {
        git("mv", "docs", "site");
        project("repo/site", Lockfiles.NPM, OLD, FixturePackage.named("plain", "1.0.0"));
        commit();
        for (DependencyUpdate.Builder update : List.of(
                lastCommit().allLockfiles(true),
                lastCommit().directory(repository.resolve("site")),
                lastCommit().lockfile("docs/package-lock.json"),
                lastCommit().directory(repository.resolve("site")).headFile(Path.of("package-lock.json")))) {
            Report report = review(update);
            assertEquals(List.of("plain - 1.0.0 NO_SCRIPT"), rows(report));
            contains(report.notes(), "compared with docs/package-lock.json");
        }
        policy = policy.toBuilder().ignoredLockfiles(List.of("docs/*")).build();
        assertEquals(
                List.of("site/package-lock.json old"),
                scripts(review(lastCommit().allLockfiles(true))));
    }

    @Test
    void anotherPackageManagerContinuesTheSameProject() throws Exception {
        git("rm", "-q", "docs/package-lock.json");
        project("repo/docs", Lockfiles.PNPM, OLD, ADDED);
        commit();
        assertEquals(
                List.of("docs/pnpm-lock.yaml added"),
                scripts(review(lastCommit().allLockfiles(true))));
    }

    @Test
    void aLockfileThatIsBrokenOrDroppedFailsAloneUnlessThePolicyIgnoresIt() throws Exception {
        git("rm", "-q", "docs/package-lock.json");
        write(repository.resolve("test/data/yarn.lock"), "not a lockfile");
        project("repo", Lockfiles.NPM, ADDED);
        commit();
        Report report = review(lastCommit().allLockfiles(true));
        assertEquals(List.of("package-lock.json added"), scripts(report));
        contains(rows(report), "docs/package-lock.json - - FAILED, test/data/yarn.lock - - FAILED");
        List.of(ReportFormat.values()).forEach(format -> contains(format.render(report), "nothing pins"));

        policy = policy.toBuilder()
                .ignoredLockfiles(List.of("test/**", "*/package-lock.json"))
                .build();
        Report ignoring = review(lastCommit().allLockfiles(true));
        assertEquals(1, ignoring.exitCode(ReviewLevel.HIGH));
        contains(ignoring.notes(), "docs/package-lock.json, test/data/yarn.lock");
    }

    @Test
    void aSubprojectsOwnWaiversHoldForItAlone() throws Exception {
        write(repository.resolve("docs/behaviorlock.policy.json"), """
                {"waivers": [{"package": "added", "rule": "BL700", "reason": "Known"}]}""");
        commit();
        project("repo", Lockfiles.NPM, ADDED);
        project("repo/docs", Lockfiles.NPM, OLD, ADDED);
        commit();
        assertEquals(
                List.of("package-lock.json added"), scripts(review(lastCommit().allLockfiles(true))));
    }
}
