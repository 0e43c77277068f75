package dev.behaviorlock.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.phase.PhaseDefinition;
import dev.behaviorlock.engine.LockSide;
import dev.behaviorlock.engine.Policy;
import dev.behaviorlock.npm.testing.FixturePackage;
import dev.behaviorlock.npm.testing.TestRegistry;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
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
    private String pullRequest(String edit) throws Exception {
        shell("git checkout -q -B change main && " + edit
                + " && git add -A && git commit -qm change && git checkout -q main");
        return shell("bash \"$STAND_INS/run-actions.sh\"");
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
        assertEquals(Optional.of(LockSide.HEAD), Policy.read(policy).lock());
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
    @Tag("registry") // Not for the registry: it starts Java nine times.
    void everyPullRequestGetsAStatus() throws Exception {
        Files.writeString(repository.resolve("web/package-lock.json"), NOTHING);
        Invocation.run(home, "init", repository).exits(0);
        shell("git add -A && git commit -qm base && git remote add origin \"$PWD\"");
        Files.writeString(
                home.resolve("update.json"),
                NOTHING.replace("{}", "{\"node_modules/sample\": {\"version\": \"1.0.0\"}}"));
        String update = "cp ~/update.json web/package-lock.json";

        assertEquals("review 0\nstatus success\n", pullRequest("echo text >README.md"));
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
        assertTrue(Files.readString(repository.resolve("report.txt")).contains("the review was told to stop"));
    }
}
