package dev.behaviorlock.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.common.json.JsonValue;
import dev.behaviorlock.npm.testing.FixturePackage;
import dev.behaviorlock.npm.testing.TestRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProjectVerbsTest {
    private static final FixturePackage SAMPLE =
            FixturePackage.named("sample", "1.0.0").script("postinstall", "true");
    private static final String NOTHING = "{\"lockfileVersion\": 3, \"packages\": {}}";

    private final TestRegistry registry = TestRegistry.start().publish(SAMPLE);

    @TempDir
    Path home;

    private Path base;
    private Path head;

    @BeforeEach
    void writeProjects() throws IOException {
        Files.writeString(home.resolve(".npmrc"), registry.npmrc());
        base = Files.writeString(Files.createDirectory(home.resolve("base")).resolve("package-lock.json"), NOTHING);
        head = Files.writeString(
                Files.createDirectory(home.resolve("head")).resolve("package-lock.json"),
                NOTHING.replace("{}", "{\n\"node_modules/sample\": {\"version\": \"1.0.0\"}}"));
    }

    @AfterEach
    void stop() {
        registry.close();
    }

    private Invocation review(Object... more) {
        return Invocation.run(
                home,
                Stream.concat(Stream.of("review", "--base", base, "--head", head), Stream.of(more))
                        .toArray());
    }

    @Test
    void aReviewIsKeptAndRenderedAgainInEveryFormat() throws IOException {
        Path kept = home.resolve("kept");
        review("--keep", kept).exits(1).prints("sample", "BL700", "observed");
        for (String format : List.of("text", "markdown", "json", "html")) {
            review("--from", kept, "--format", format).exits(1).prints("BL700");
        }
        JsonValue result = review("--from", kept, "--format", "sarif")
                .json()
                .get("runs")
                .items()
                .get(0)
                .get("results")
                .items()
                .get(0);
        assertEquals(
                2,
                result.get("locations")
                        .items()
                        .get(0)
                        .get("physicalLocation")
                        .get("region")
                        .get("startLine")
                        .asInt());
        Invocation.run(
                        home,
                        "accept",
                        "--base",
                        base,
                        "--head",
                        head,
                        "--from",
                        kept,
                        "--reason",
                        "its own download",
                        "--offline",
                        "--backend",
                        "unavailable")
                .exits(0);
        assertTrue(Files.readString(head.resolveSibling("behaviorlock.lock")).contains("  # its own download\n"));
        review("--from", kept, "--lock", "head").exits(0);
        review("--from", kept, "--keep", kept).refuses("only one");
        review("--from", home.resolve("missing")).refuses("review.json");
    }

    @Test
    void thePolicyIsTheBasesUnlessOneIsGiven() throws IOException {
        Files.writeString(head.resolveSibling("behaviorlock.policy.json"), "{\"threshold\": \"none\"}");
        review().exits(1).prints("not the base's");
        Files.writeString(base.resolveSibling("behaviorlock.policy.json"), "{\"threshold\": \"critical\"}");
        review().exits(0);
        review("--fail-on", "high").exits(1);
        review("--policy", Files.writeString(home.resolve("other.json"), "{}")).exits(1);
    }

    @Test
    void theReportsOwnCommandAcceptsItsFinding() {
        String command = "behaviorlock accept --base " + base + " --head " + head + " --mode static";
        JsonValue report = review("--mode", "static", "--lock", "head", "--format", "json")
                .exits(1)
                .json();
        assertEquals(command, report.get("acceptCommand").asString());
        Invocation.run(home, (Object[]) (command + " sample")
                        .substring("behaviorlock ".length())
                        .split(" ", -1))
                .exits(0)
                .prints("Added to behaviorlock.lock", "sample BL700");
        review("--mode", "static", "--lock", "head").exits(0).prints("accepted by this change");
        review("--mode", "static", "--lock", "base").exits(1);
        review("--mode", "static").exits(1);
        review("--all-lockfiles").refuses("revisions or directories");
    }

    @Test
    void badSidesAreRefused() throws IOException {
        review("--before", "2024-01-01").refuses("--before does not apply");
        Files.writeString(head, "{\"name\": \"app\", \"dependencies\": {\"sample\": \"^1\"}}");
        review().refuses("is a package.json");
        Files.delete(head);
        review().refuses("package-lock.json");
        // The tests' working directory has this, and it is still taken for a revision.
        assertTrue(Files.isDirectory(Path.of("src/main")));
        Invocation revision = Invocation.run(home, "review", "--base", "src/main", "--head", base)
                .exits(2);
        assertFalse(revision.err().contains("has no package-lock.json"), revision.err());
    }

    @Test
    void checkFailsUntilLockHasAccepted() throws IOException {
        Invocation.run(home, "check", "--lockfile", base).refuses("behaviorlock lock");
        Invocation.run(home, "lock", "--lockfile", base.getParent()).exits(0);
        Files.write(base, Files.readAllBytes(head));
        Invocation.run(home, "check", "--lockfile", base).exits(1).prints("BL700", "run `behaviorlock lock`");
        Invocation.run(home, "lock", "--lockfile", base).exits(0).prints("Wrote behaviorlock.lock");
        Invocation.run(home, "check", "--lockfile", base).exits(0);
    }
}
