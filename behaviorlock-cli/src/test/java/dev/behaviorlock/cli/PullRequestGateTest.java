package dev.behaviorlock.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.phase.PhaseDefinition;
import dev.behaviorlock.engine.LockSide;
import dev.behaviorlock.engine.Policy;
import dev.behaviorlock.npm.lockfile.Lockfile;
import dev.behaviorlock.npm.testing.FixturePackage;
import dev.behaviorlock.npm.testing.TestRegistry;
import dev.behaviorlock.npm.update.ProjectTree;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code init}, and the scripts of the actions with the real command line and git. Only {@code gh} is a stand-in. */
class PullRequestGateTest {
    private static final String OBSERVE = ".github/workflows/behaviorlock-observe.yml";
    private static final String NOTHING = "{\"lockfileVersion\": 3, \"packages\": {}}";

    private final TestRegistry registry =
            TestRegistry.start().publish(FixturePackage.named("sample", "1.0.0").script("postinstall", "true"));

    @TempDir
    Path home;

    private Path repository;

    @BeforeEach
    void createRepository() throws Exception {
        Files.writeString(home.resolve(".npmrc"), registry.npmrc());
        repository = Files.createDirectories(home.resolve("repo/web")).getParent();
        shell("git init -q -b main && git config user.name t && git config user.email t@example.invalid");
    }

    @AfterEach
    void stop() {
        registry.close();
    }

    private Process start(String script) throws IOException {
        ProcessBuilder builder = new ProcessBuilder("bash", "-ec", script).directory(repository.toFile());
        builder.environment().keySet().retainAll(List.of("PATH"));
        builder.environment()
                .putAll(Map.of(
                        "HOME", home.toString(),
                        "JAVA",
                                Path.of(System.getProperty("java.home"), "bin", "java")
                                        .toString(),
                        "CLASSPATH", System.getProperty("java.class.path"),
                        "ACTIONS", Path.of("../actions").toAbsolutePath().toString(),
                        "STAND_INS",
                                Path.of("src/test/resources/pull-request")
                                        .toAbsolutePath()
                                        .toString()));
        return builder.redirectErrorStream(true).start();
    }

    private String shell(String script) throws Exception {
        Process process = start(script);
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertEquals(0, process.waitFor(), output);
        return output;
    }

    /** Runs both actions for the branch {@code change}, and returns the review's exit code and what was sent to GitHub. */
    private String pullRequest(String edit, String... variables) throws Exception {
        shell("git checkout -q -B change main && " + edit
                + " && git add -A && git commit -qm change && git checkout -q main");
        return shell(String.join(" ", variables) + " bash \"$STAND_INS/run-actions.sh\"");
    }

    @Test
    void initWritesTheExamplesOnceAndOverwritesNothing() throws IOException {
        Invocation.run(home, "init", repository).refuses("has no lockfile");
        Files.writeString(repository.resolve("web/package-lock.json"), NOTHING);
        Invocation.run(home, "init", repository, "--action", "acme").refuses("OWNER/REPOSITORY@COMMIT");
        Invocation.run(home, "init", repository.resolve("web"))
                .exits(0)
                .prints("web/package-lock.json", "replace OWNER");
        for (String name : List.of("behaviorlock-observe.yml", "behaviorlock-comment.yml")) {
            assertEquals(
                    Files.readString(Path.of("../examples/github-actions", name)),
                    Files.readString(repository.resolve(".github/workflows").resolve(name)));
        }
        Path policy = repository.resolve("behaviorlock.policy.json");
        assertEquals(Optional.of(LockSide.BASE), Policy.read(policy).lock());
        assertEquals(PhaseDefinition.DEEP, Policy.read(policy).phases());

        Files.writeString(policy, "{}");
        Files.delete(repository.resolve(OBSERVE));
        Invocation.run(home, "init", repository, "--action", "acme/tools@0123abc")
                .exits(0)
                .prints("Left behaviorlock.policy.json");
        assertEquals("{}", Files.readString(policy));
        assertTrue(Files.readString(repository.resolve(OBSERVE)).contains("uses: acme/tools/actions/review@0123abc\n"));
    }

    @Test
    void anArchiveIsNamedOnlyWithItsChecksum() throws IOException {
        Files.writeString(repository.resolve("web/package-lock.json"), NOTHING);
        String address = "https://releases.invalid/a.tar.gz";
        String sum = "0a".repeat(32);
        Invocation.run(home, "init", repository, "--archive", address).refuses("with its SHA-256");
        Invocation.run(home, "init", repository, "--archive", address + "'$(id)", "--sha256", sum)
                .refuses("plain https");
        Invocation.run(home, "init", repository, "--archive", address, "--sha256", sum)
                .exits(0)
                .prints("merge queue");
        for (String name : List.of(OBSERVE, OBSERVE.replace("observe", "comment"))) {
            assertTrue(Files.readString(repository.resolve(name))
                    .endsWith("archive: '" + address + "'\n          sha256: '" + sum + "'\n"));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "git remote add origin git@gitlab.example.invalid:acme/app.git, .gitlab/behaviorlock.yml",
        "git remote add origin https://github:x@code.invalid/app && touch .gitlab-ci.yml, .gitlab/behaviorlock.yml",
        "git remote add origin https://github.invalid/gitlab/app && touch .gitlab-ci.yml, " + OBSERVE
    })
    void theRemoteOrThePipelineTellsTheService(String setUp, String file) throws Exception {
        Files.writeString(repository.resolve("web/package-lock.json"), NOTHING);
        shell(setUp);
        Invocation.run(home, "init", repository).exits(0).prints("Wrote " + file);
    }

    @Test
    void onGitLabThePipelineIsKeptAndOnlyOurOwnSectionCountsAsAGuard() throws IOException {
        Files.writeString(repository.resolve("web/package-lock.json"), NOTHING);
        Path pipeline = Files.writeString(repository.resolve(".gitlab-ci.yml"), "test: {script: npm test}\n");
        String start = "^[Optional]\r\n* @acme/all\r\n";
        Path rules = Files.writeString(
                Files.createDirectory(repository.resolve(".gitlab")).resolve("CODEOWNERS"), start);
        Invocation.run(home, "init", repository)
                .exits(0)
                .prints("Include .gitlab/behaviorlock.yml", "fill in the address");
        assertEquals("test: {script: npm test}\n", Files.readString(pipeline));
        assertEquals(Optional.of(LockSide.BASE), lockSide());

        Files.delete(repository.resolve("behaviorlock.policy.json"));
        Invocation.run(home, "init", repository, "--owner", "acme/web/leads")
                .exits(0)
                .prints("Wrote .gitlab/CODEOWNERS");
        Invocation.run(home, "init", repository, "--owner", "acme/web/leads")
                .exits(0)
                .prints("Left .gitlab/CODEOWNERS");
        assertTrue(Files.readString(rules)
                .startsWith(start + "\r\n[BehaviorLock] @acme/web/leads\r\nbehaviorlock.lock\r\n"));
        assertEquals(Optional.of(LockSide.HEAD), lockSide());
        assertFalse(Files.exists(repository.resolve(".github")));
    }

    @Test
    void onlyAChangeToNoWatchedFileEndsWithoutAReview() throws Exception {
        shell("git commit -q --allow-empty -m base && git remote add origin \"$PWD\"");
        assertEquals("no review\nstatus success\n", pullRequest("echo text >README.md", "SHA256=unused"));

        List<String> watched = new ArrayList<>(List.of("package.yaml", "a.patch", ".a.diff"));
        watched.addAll(Lockfile.NAMES);
        watched.addAll(ProjectTree.COMPANIONS);
        for (String file : watched) {
            for (String directory : List.of("", ".a b/c/")) {
                shell(
                        "git checkout -q -B change main && mkdir -p '.a b/c' && touch '" + directory + file
                                + "' && git add -A && git commit -qm change"
                                + " && ARGUMENTS=--all-lockfiles && . \"$ACTIONS/common.sh\" && ! changes_nothing_reviewed main change");
            }
        }
    }

    @Test
    void anArchiveWithAnotherChecksumIsNotRun() throws Exception {
        shell("git commit -q --allow-empty -m base && git remote add origin \"$PWD\"");
        String sent = pullRequest("touch yarn.lock", "SHA256=" + "0".repeat(64));
        assertTrue(sent.startsWith("review 2\n") && sent.endsWith("status error\n"), sent);
        assertTrue(sent.contains("no archive with the checksum"), sent);
    }

    private Optional<LockSide> lockSide() {
        return Policy.read(repository.resolve("behaviorlock.policy.json")).lock();
    }

    /** Each row has the rules, with a semicolon for a line end, and the side whose lock then counts. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "* @acme/all | HEAD",
                "\uFEFF*\tsomeone@example.invalid # why\r;\r;docs/ | HEAD",
                "/web/behaviorlock.lock @a;*.json @a @b;.github @a | HEAD",
                "web/ @a;/* @a;/.github/workflows/* @a | HEAD",
                "*;**/web @a;behaviorlock* @a | HEAD",
                "* @a;!*.lock;*.loc[k];web/ nobody | HEAD",
                "* @a;*.lock | BASE",
                "* @a;/.github/workflows # @a | BASE",
                "/behaviorlock.lock @a;*.json @a;.github/ @a | BASE",
                "*.lock @a;*.json @a;/.github/* @a | BASE",
                "*.LOCK @a;*.json @a;.github/ @a | BASE",
                "* acme | BASE",
                "'# * @a' | BASE"
            })
    void aChangeAcceptsItsOwnFindingsOnlyUnderACodeOwner(String rules, LockSide side) throws IOException {
        Files.writeString(repository.resolve("web/package-lock.json"), NOTHING);
        Files.writeString(repository.resolve("CODEOWNERS"), rules.replace(';', '\n'));
        Invocation.run(home, "init", repository).exits(0);
        assertEquals(Optional.of(side), lockSide());
    }

    @Test
    void onlyTheFirstCodeOwnersFileCountsAndAnOwnerIsAddedToIt() throws IOException {
        Files.writeString(repository.resolve("web/package-lock.json"), NOTHING);
        Files.writeString(Files.createDirectory(repository.resolve("docs")).resolve("CODEOWNERS"), "* @acme/all\n");
        String start = "# Ours\r\n*.json @acme/web\r\n/.github/ @acme/security";
        Path rules = Files.writeString(repository.resolve("CODEOWNERS"), start);
        Invocation.run(home, "init", repository, "--owner", "two words").refuses("cannot be a code owner");
        Invocation.run(home, "init", repository).exits(0).prints("can edit web/behaviorlock.lock", "--owner");
        assertEquals(Optional.of(LockSide.BASE), lockSide());

        Files.delete(repository.resolve("behaviorlock.policy.json"));
        Invocation.run(home, "init", repository, "--owner", "acme/security")
                .exits(0)
                .prints("Wrote CODEOWNERS", "replace @acme/web");
        Invocation.run(home, "init", repository, "--owner", "@acme/security")
                .exits(0)
                .prints("Left CODEOWNERS");
        assertEquals(
                start
                        + "\r\n\r\n# These files decide what BehaviorLock lets pass.\r\nbehaviorlock.lock @acme/security\r\n"
                        + "behaviorlock.policy.json @acme/security\r\nCODEOWNERS @acme/security\r\n",
                Files.readString(rules));
        assertEquals(Optional.of(LockSide.HEAD), lockSide());
    }

    @Test
    void anOwnerGetsANewFileWhereThereIsNone() throws IOException {
        Files.writeString(repository.resolve("web/package-lock.json"), NOTHING);
        Invocation written =
                Invocation.run(home, "init", repository, "--owner", "@someone").exits(0);
        assertFalse(written.out().contains("A pull request can edit"), written.out());
        assertTrue(Files.readString(repository.resolve(".github/CODEOWNERS"))
                .contains("\n/.github/workflows/ @someone\n"));
        assertEquals(Optional.of(LockSide.HEAD), lockSide());
    }

    @Test
    @Tag("registry") // Not for the registry: it starts Java nine times.
    void everyPullRequestGetsAStatus() throws Exception {
        Files.writeString(repository.resolve("web/package-lock.json"), NOTHING);
        Invocation.run(home, "init", repository).exits(0);
        shell("git add -A && git commit -qm base && git remote add origin \"$PWD\"");
        Files.writeString(
                home.resolve("update.json"),
                NOTHING.replace("{}", "{\"node_modules/sample\": {\"version\": \"1.0.0\"}}"));
        String update = "cp ~/update.json web/package-lock.json";

        assertEquals("review 0\nstatus success\n", pullRequest("echo text >README.patch"));
        assertEquals("review 1\ncomment BL700\nstatus failure\n", pullRequest(update));
        assertEquals("review 1\ncomment\nstatus error\n", pullRequest(update + " && echo '# edited' >>" + OBSERVE));
    }

    @Test
    void sigtermLeavesAReportAndExitCode2() throws Exception {
        CountDownLatch asked = new CountDownLatch(1);
        CompletableFuture<Boolean> answer = new CompletableFuture<>();
        registry.script(".tgz", 1, exchange -> {
            asked.countDown();
            answer.join();
        });
        Files.writeString(repository.resolve("old.json"), NOTHING);
        Files.writeString(
                repository.resolve("new.json"),
                NOTHING.replace("{}", "{\"node_modules/sample\": {\"version\": \"1.0.0\"}}"));
        Process review = start(
                "exec \"$STAND_INS/behaviorlock\" review --base old.json --head new.json --mode static --output report.txt");
        try {
            assertTrue(asked.await(2, TimeUnit.MINUTES));
            review.toHandle().destroy();
            assertEquals(2, review.waitFor());
        } finally {
            review.destroyForcibly();
            answer.complete(true);
        }
        assertTrue(Files.readString(repository.resolve("report.txt")).contains("it was told to stop"));
    }
}
