package dev.behaviorlock.quarantine;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.Digest;
import dev.behaviorlock.engine.Mode;
import dev.behaviorlock.engine.Policy;
import dev.behaviorlock.quarantine.fixture.Change;
import dev.behaviorlock.quarantine.fixture.Repo;
import dev.behaviorlock.quarantine.fixture.Results;
import dev.behaviorlock.quarantine.operation.Status;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Bad input ends every operation before a sandbox is asked for: the policy here would refuse one. */
@Timeout(120)
class RefusedInputTest {
    private static final Quarantine QUARANTINE = Quarantine.builder()
            .policy(Policy.builder().mode(Mode.STATIC).build())
            .build();

    @TempDir
    Path temp;

    private Change change;

    @BeforeEach
    void commit() {
        change = Change.of(temp, Map.of("a.js", "1\n"), Map.of("a.js", "2\n"));
    }

    private static void blocked(String code, Request.Builder request) {
        Result result = Results.expect(Status.BLOCKED, code, QUARANTINE.run(request.build()));
        assertEquals(List.of(), Results.json(result).get("runs").items());
    }

    private Path sparse(Path file, long size) throws IOException {
        try (RandomAccessFile out = new RandomAccessFile(file.toFile(), "rw")) {
            out.setLength(size);
        }
        return file;
    }

    @ParameterizedTest
    @ValueSource(strings = {"patch-apply/v1", "node-test/v1", "import-graph/v1", "table-stats/v1"})
    void refusesLinkedSpecialMissingAndOversizedFiles(String operation) throws IOException {
        boolean table = operation.startsWith("table");
        Function<Path, Request.Builder> with = file -> table
                ? Request.builder().operation(operation).file(file)
                : change.request(operation).patch(file);
        Repo.exec(temp, List.of("mkfifo", "pipe"));

        blocked("policy", with.apply(change.patch()));
        blocked("input-symlink", with.apply(Files.createSymbolicLink(temp.resolve("link"), change.patch())));
        blocked("input-special", with.apply(temp.resolve("pipe")));
        blocked("input-special", with.apply(temp));
        blocked("input-unreadable", with.apply(temp.resolve("absent")));
        blocked("input-too-large", with.apply(sparse(temp.resolve("large"), (table ? 64 << 20 : 4 << 20) + 1)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"patch-apply/v1", "node-test/v1", "import-graph/v1"})
    void refusesABadPatchOrTree(String operation) throws IOException {
        blocked("patch-malformed", change.request(operation).patch(Files.writeString(temp.resolve("bad"), "diff\n")));
        blocked("patch-digest-mismatch", change.request(operation).patchDigest(Digest.of(new byte[0])));
        blocked("source-missing", change.request(operation).base("absent"));
        blocked("source-missing", change.request(operation).repository(temp));
        blocked(
                "checkout-other-head",
                change.request(operation)
                        .repository(Optional.empty())
                        .checkout(change.repo().directory()));
        Results.expect(
                Status.FAILED,
                "patch-does-not-apply",
                QUARANTINE.run(change.request(operation).base(change.head()).build()));
        Results.expect(
                Status.FAILED,
                "head-mismatch",
                QUARANTINE.run(change.request(operation).head(change.base()).build()));

        Path tree = Files.createDirectory(temp.resolve("tree"));
        Request.Builder plain =
                Request.builder().operation(operation).directory(tree).patch(change.patch());
        sparse(tree.resolve("large"), (64 << 20) + 1);
        blocked("input-too-large", plain);
        Repo.exec(tree, List.of("mkfifo", "a-pipe"));
        blocked("input-special", plain);
        blocked("input-symlink", plain.directory(Files.createSymbolicLink(temp.resolve("link"), tree)));
    }

    @Test
    void refusesARequestThatDoesNotFitItsOperation() {
        blocked("unknown-operation", change.request("sh -c true"));
        blocked("unknown-operation", change.request("node-test/v2"));
        blocked("bad-request", change.request("node-test/v1").patch(Optional.empty()));
        blocked("bad-request", change.request("node-test/v1").base(Optional.empty()));
        blocked("bad-request", change.request("node-test/v1").directory(temp));
        blocked("bad-request", change.request("node-test/v1").options(Map.of("command", "true")));
        blocked(
                "bad-request",
                change.request("import-graph/v1").patch(Optional.empty()).head("HEAD"));
        blocked("bad-request", change.request("table-stats/v1"));
        blocked(
                "bad-request",
                Request.builder()
                        .operation("table-stats/v1")
                        .file(change.patch())
                        .options(Map.of("decimal", "x")));
    }

    @Test
    void runsNothingWithoutABackend() {
        Quarantine without = Quarantine.builder()
                .policy(Policy.builder().backend("unavailable").build())
                .build();
        Results.expect(
                Status.BLOCKED,
                "no-isolation",
                without.run(change.request("node-test/v1").build()));
    }

    @Test
    void aBlockedResultReplacesAnOlderOneButNeverAnInput() throws IOException {
        Path output = Files.writeString(temp.resolve("result.json"), "an earlier pass");
        Result result =
                QUARANTINE.run(change.request("patch-apply/v1").base("absent").build(), output);
        assertArrayEquals(result.json(), Files.readAllBytes(output));

        byte[] patch = Files.readAllBytes(change.patch());
        assertThrows(
                BehaviorLockException.class,
                () -> QUARANTINE.run(change.request("patch-apply/v1").build(), change.patch()));
        assertArrayEquals(patch, Files.readAllBytes(change.patch()));
    }
}
