package dev.behaviorlock.npm.review;

import static dev.behaviorlock.npm.testing.FixturePackage.named;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.npm.DependencyUpdate;
import dev.behaviorlock.npm.testing.TestRegistry;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Where the two sides and their settings come from, with the real git. */
class SidesTest extends ProjectFixture {
    private static final String LENIENT = "{\"threshold\": \"none\"}";

    private void git(String... arguments) throws IOException, InterruptedException {
        List<String> command =
                new ArrayList<>(List.of("git", "-c", "user.name=fixture", "-c", "user.email=fixture@git.invalid"));
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(home.resolve("repo").toFile())
                .redirectErrorStream(true);
        builder.environment().keySet().retainAll(Set.of("PATH"));
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertEquals(0, process.waitFor(), output);
    }

    private void commit(String tag) throws IOException, InterruptedException {
        git("init", "-q");
        git("add", "-A");
        git("commit", "-qm", tag);
        git("tag", tag);
    }

    private DependencyUpdate.Builder revisions(String directory) {
        return DependencyUpdate.builder()
                .directory(home.resolve(directory))
                .baseRevision("one")
                .headRevision("two");
    }

    @Test
    void aPullRequestCanNeitherWaiveItselfNorRedirectAToken() throws Exception {
        Files.move(
                home.resolve(".npmrc"),
                Files.createDirectories(home.resolve("repo/app")).resolve(".npmrc"));
        write(home.resolve("repo/behaviorlock.policy.json"), "{\"threshold\": \"medium\"}");
        project("repo/app", Lockfiles.PNPM, named("a", "1.0.0"));
        commit("one");
        try (TestRegistry other = TestRegistry.start()) {
            write(home.resolve("repo/app/.npmrc"), other.npmrc());
            write(home.resolve("repo/app/behaviorlock.policy.json"), LENIENT);
            project("repo/app", Lockfiles.PNPM, named("a", "1.0.1"));
            commit("two");

            for (DependencyUpdate.Builder sides : List.of(
                    revisions("repo/app"),
                    revisions("repo").lockfile("app/pnpm-lock.yaml"),
                    revisions("repo").lockfile("app/pnpm-lock.yaml").headFile(Path.of("app/pnpm-lock.yaml")))) {
                DependencyUpdate update = sides.build();
                assertEquals(
                        ReviewLevel.MEDIUM, update.basePolicy().orElseThrow().threshold());
                Report report = with(lock -> lock.review(update));
                assertEquals(List.of("a 1.0.0 1.0.1 NO_SCRIPT"), rows(report));
                assertEquals(
                        "app/pnpm-lock.yaml",
                        report.packages().get(0).location().orElseThrow().file());
                contains(report.notes(), "behaviorlock.policy.json that is not the base's");
                contains(report.notes(), ".npmrc that is not the base's");
            }
            assertEquals(List.of(), other.requests());
        }
    }

    @Test
    void aBaseFileBringsItsSettingsUnlessTheHeadCouldHaveWrittenThem() {
        Path head = head();
        for (String directory : List.of("base", "head", "head/old")) {
            write(home.resolve(directory).resolve("behaviorlock.policy.json"), LENIENT);
            Path base = project(directory, Lockfiles.YARN);
            assertEquals(
                    directory.equals("base"), update(base, head).basePolicy().isPresent(), directory);
        }
    }

    @Test
    void aMissingAmbiguousOrLinkedLockfileIsNeverNoChange() throws Exception {
        write(home.resolve("repo/README"), "");
        commit("one");
        project("repo", Lockfiles.NPM, named("a", "1.0.0"));
        commit("two");
        Report first = with(lock -> lock.review(revisions("repo").build()));
        assertEquals(List.of("a - 1.0.0 NO_SCRIPT"), rows(first));
        contains(first.notes(), "one has no lockfile");
        refused(
                "one has no package-lock.json",
                () -> revisions("repo").headRevision("one").build());
        refused("three", () -> revisions("repo").headRevision("three").build());
        refused(
                "outside the git repository",
                () -> revisions("repo").lockfile("../yarn.lock").build());

        write(home.resolve("repo/npm-shrinkwrap.json"), "<<<<<<< ours\n");
        commit("three");
        DependencyUpdate shrinkwrapped = revisions("repo")
                .lockfile("package-lock.json")
                .headRevision("three")
                .build();
        refused(
                "three:npm-shrinkwrap.json, line 1: there is a merge conflict",
                () -> with(lock -> lock.review(shrinkwrapped)));

        Files.createSymbolicLink(home.resolve("repo/yarn.lock"), home.resolve(".npmrc"));
        commit("four");
        refused(
                "several lockfiles",
                () -> revisions("repo").headRevision("four").build());
        refused(
                "not a regular file",
                () -> revisions("repo")
                        .lockfile("yarn.lock")
                        .headRevision("four")
                        .build());
        refused(
                "yarn.lock",
                () -> revisions("repo")
                        .lockfile("yarn.lock")
                        .headFile(Path.of("."))
                        .build());
    }
}
