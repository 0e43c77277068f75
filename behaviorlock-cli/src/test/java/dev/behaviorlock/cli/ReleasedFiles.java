package dev.behaviorlock.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.Digest;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.common.json.JsonValue;
import dev.behaviorlock.engine.run.Engine;
import dev.behaviorlock.evidence.ProfileStore;
import dev.behaviorlock.npm.testing.TestRegistry;
import dev.behaviorlock.report.SavedReport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * What users stored with a release must open, whole, and work. A failure here is never mended by changing the files.
 * Each release has a subclass.
 */
abstract class ReleasedFiles {
    static final String COMMIT = "1".repeat(40);

    @TempDir
    Path home;

    private final Path files;
    private final String digest;

    ReleasedFiles(String directory, String digest) {
        this.files = Path.of("src/test/resources/released", directory).toAbsolutePath();
        this.digest = digest;
    }

    Path file(String name) {
        return files.resolve(name);
    }

    JsonValue json(String name) throws IOException {
        return Json.read(Files.readAllBytes(file(name)), name);
    }

    /** Runs a command line, in which {@code @NAME} is a released file. */
    Invocation run(String line, Object... more) {
        Stream<Object> words =
                Stream.of(line.split(" ", -1)).map(word -> word.startsWith("@") ? file(word.substring(1)) : word);
        return Invocation.run(home, Stream.concat(words, Stream.of(more)).toArray());
    }

    /** Returns the rule, level and target of each finding above low, and whether it was waived. */
    static Set<String> findings(JsonValue report, String phase) {
        Set<String> findings = new TreeSet<>();
        for (JsonValue finding : report.get("added").items()) {
            String level = finding.get("reviewLevel").asString();
            if (!level.equals("low") && finding.get("phase").asString().equals(phase)) {
                findings.add(String.join(
                                " ",
                                finding.get("ruleId").asString(),
                                level,
                                finding.get("behavior").get("target").asString())
                        + (finding.find("waiver").isPresent() ? " waived" : ""));
            }
        }
        assertFalse(findings.isEmpty(), phase);
        return findings;
    }

    /** Collects the path of every field, with the type of its value. */
    private static Set<String> fields(JsonValue value, String path, Set<String> into) {
        if (value.isObject()) {
            value.members().forEach((name, member) -> fields(member, path + "." + name, into));
        } else if (value.isArray()) {
            value.items().forEach(item -> fields(item, path + "[]", into));
        } else if (!value.isNull()) {
            into.add(path + (value.isString() ? " text" : value.isNumber() ? " number" : " boolean"));
        }
        return into;
    }

    static void assertKeepsFields(JsonValue released, JsonValue... current) {
        Set<String> lost = fields(released, "", new TreeSet<>());
        Stream.of(current).forEach(json -> lost.removeAll(fields(json, "", new TreeSet<>())));
        assertEquals(Set.of(), lost);
    }

    TestRegistry registry(String... tarballs) throws IOException {
        TestRegistry registry = TestRegistry.start();
        for (String name : tarballs) {
            registry.serve(
                    name.substring(0, name.indexOf('-')) + "/-/" + name, Files.readAllBytes(file("packages/" + name)));
        }
        Files.writeString(home.resolve(".npmrc"), registry.npmrc());
        return registry;
    }

    /** Checks the released project against its lock, and again without the lock's lines that name a file. */
    void assertLockAcceptsAndNoMore(TestRegistry registry, String phases, String tarball, String file)
            throws IOException {
        Path lockfile = Files.copy(file("head/package-lock.json"), home.resolve("package-lock.json"));
        Path lock = Files.copy(file("head/behaviorlock.lock"), home.resolve("behaviorlock.lock"));
        try (registry) {
            assertEquals(List.of(), unacceptedUnlessForced(run("check --format json --lockfile", lockfile)));
            assertEquals(1, registry.count(tarball));
            Files.write(
                    lock,
                    Files.readAllLines(lock).stream()
                            .filter(line -> !line.contains("$HOME/" + file))
                            .toList());
            Invocation without = run("check " + phases + " --format json --lockfile", lockfile)
                    .exits(1);
            assertEquals(Set.of("$HOME/" + file), Set.copyOf(unacceptedUnlessForced(without)));
        }
    }

    /** No release forced branches, so its lock cannot have accepted what only forcing shows. */
    private static List<String> unacceptedUnlessForced(Invocation check) {
        Report report = SavedReport.parse(check.out()).report();
        assertTrue(report.isComplete(), check.out());
        return report.added().stream()
                .filter(finding -> finding.isOpen() && finding.reviewLevel().reaches(ReviewLevel.HIGH))
                .filter(finding -> finding.forcedAt().isEmpty())
                .map(finding -> finding.behavior().target())
                .toList();
    }

    void assertValidatesAndKeepsEveryField(String name) throws IOException {
        JsonValue result =
                run("validate --format json --profile @" + name).exits(0).json();
        assertTrue(result.get("intact").asBoolean() && result.get("complete").asBoolean());

        ProfileStore store = Engine.store();
        Path copy = home.resolve("copy.json");
        store.copy(store.read(file(name)), copy);
        assertKeepsFields(json(name), Json.read(Files.readAllBytes(copy), "copy"));
    }

    @Test
    void theFilesAreThoseThatWereReleased() throws IOException {
        StringBuilder digests = new StringBuilder();
        try (Stream<Path> all = Files.walk(files)) {
            for (Path file : all.filter(Files::isRegularFile).sorted().toList()) {
                digests.append(Digest.of(Files.readAllBytes(file)).hex());
            }
        }
        assertEquals(digest, Digest.of(digests.toString().getBytes(UTF_8)).hex());
    }

    @Test
    void aQuarantineResultIsVerifiedAndSignedAndComesAgain() throws IOException {
        String verify = "verify --operation table-stats/v1 --file @quarantine/table.csv --key";
        run(verify, file("signer.pub"), file("quarantine/result.bundle"))
                .exits(0)
                .prints("status: passed");
        run("keygen --output", home.resolve("new")).exits(0);
        run("sign @quarantine/result.json --key", home.resolve("new.key"), "--output", home.resolve("bundle"))
                .exits(0);
        run(verify, home.resolve("new.pub"), home.resolve("bundle")).exits(0).prints("status: passed");

        JsonValue released = json("quarantine/result.json");
        JsonValue again = run("quarantine table-stats/v1 --file @quarantine/table.csv")
                .exits(0)
                .json();
        assertArrayEquals(Json.canonical(released.get("details")), Json.canonical(again.get("details")));
    }
}
