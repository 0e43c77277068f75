package dev.behaviorlock.git;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the reader to what the real git says about repositories that it wrote. */
class GitRepositoryTest {
    @TempDir
    Path temp;

    private static String git(Path directory, String... arguments) throws Exception {
        List<String> command = new ArrayList<>(List.of("git", "-c", "user.name=t", "-c", "user.email=t@t.invalid"));
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command).directory(directory.toFile());
        builder.environment().keySet().removeIf(name -> name.startsWith("GIT_"));
        builder.environment().putAll(Map.of("GIT_CONFIG_GLOBAL", "/dev/null", "GIT_CONFIG_NOSYSTEM", "1"));
        Process process = builder.redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertEquals(0, process.waitFor(), output);
        return output.strip();
    }

    private static String version(int number) {
        return IntStream.range(0, 9000)
                .mapToObj(line -> "line " + (line % 700 == number ? -line : line) + "\n")
                .collect(Collectors.joining());
    }

    private Path history(String format) throws Exception {
        Path repo = Files.createDirectories(temp.resolve("repo/sub")).getParent();
        git(repo, "init", "-q", "-b", "main", "--object-format=" + format);
        Files.createSymbolicLink(repo.resolve("link"), Path.of("sub"));
        for (int i = 0; i < 4; i++) {
            Files.writeString(repo.resolve("sub/a b.txt"), version(i));
            git(repo, "add", "-A");
            git(repo, "commit", "-qm", "version " + i);
        }
        return repo;
    }

    private static String text(GitRepository repository, String revision) {
        TreeEntry entry =
                repository.find(repository.resolve(revision), "sub/a b.txt").orElseThrow();
        return new String(repository.blob(entry, 1 << 20), UTF_8);
    }

    private static void refused(GitException.Kind kind, org.junit.jupiter.api.function.Executable action) {
        assertEquals(kind, assertThrows(GitException.class, action).kind());
    }

    @ParameterizedTest
    @CsvSource({"sha1,loose", "sha1,true", "sha1,false", "sha256,loose", "sha256,true", "sha256,false"})
    void agreesWithGit(String format, String offsetDeltas) throws Exception {
        Path repo = history(format);
        git(repo, "tag", "-am", "tag", "v1", "HEAD~2");
        if (!offsetDeltas.equals("loose")) {
            git(repo, "-c", "repack.useDeltaBaseOffset=" + offsetDeltas, "gc", "-q", "--aggressive");
        }
        String shortId = git(repo, "rev-parse", "--short=9", "HEAD^");
        try (GitRepository repository = GitRepository.discover(repo.resolve("sub"))) {
            for (String revision : List.of("@", "main", "heads/main~2", "v1", "v1^", "HEAD^^0~", shortId)) {
                assertEquals(git(repo, "rev-parse", revision + "^{commit}"), repository.resolve(revision));
            }
            for (int i = 0; i < 4; i++) {
                assertEquals(version(i), text(repository, "HEAD~" + (3 - i)));
            }
            String head = repository.resolve("HEAD");
            assertEquals(
                    git(repo, "ls-tree", "-r", "HEAD"),
                    repository.list(head, 2).stream()
                            .map(entry -> entry.mode().octal() + " blob " + entry.id() + "\t" + entry.path())
                            .collect(Collectors.joining("\n")));
            assertEquals(Optional.empty(), repository.find(head, "link/a b.txt"));
            refused(GitException.Kind.TOO_LARGE, () -> repository.list(head, 1));
            refused(
                    GitException.Kind.TOO_LARGE,
                    () -> repository.blob(repository.list(head, 2).get(1), 100));
            for (String revision : List.of("", "nope", "../HEAD", "config", "HEAD~9", "HEAD^2", "HEAD^{tree}")) {
                refused(GitException.Kind.UNKNOWN_REVISION, () -> repository.resolve(revision));
            }
        }
    }

    @Test
    void readsLinkedShallowBareAndBorrowingClones() throws Exception {
        Path repo = history("sha1");
        git(repo, "worktree", "add", "-q", "../linked", "HEAD~1");
        git(temp, "clone", "-q", "--depth=1", repo.toUri().toString(), "shallow");
        git(temp, "clone", "-q", "--bare", "repo", "bare");
        git(temp, "clone", "-q", "--shared", "repo", "borrowed");
        git(temp, "clone", "-q", "--reference", "borrowed", repo.toUri().toString(), "referring");
        Files.writeString(repo.resolve(".git/objects/info/alternates"), "# A cycle\n../../../referring/.git/objects\n");
        try (GitRepository linked = GitRepository.open(temp.resolve("linked"));
                GitRepository shallow = GitRepository.open(temp.resolve("shallow"));
                GitRepository bare = GitRepository.open(temp.resolve("bare"));
                GitRepository borrowed = GitRepository.open(temp.resolve("borrowed"))) {
            assertEquals(version(2), text(linked, "HEAD"));
            assertEquals(version(3), text(linked, "main"));
            assertEquals(version(3), text(shallow, "origin"));
            refused(GitException.Kind.MISSING_OBJECT, () -> shallow.resolve("HEAD^"));
            assertEquals(version(3), text(bare, "HEAD"));
            assertEquals(Optional.empty(), bare.workTree());
            assertEquals(version(3), text(borrowed, borrowed.resolve("HEAD").substring(0, 8)));
        }
        git(repo, "repack", "-adq");
        try (GitRepository referring = GitRepository.open(temp.resolve("referring"))) {
            assertEquals(version(2), text(referring, referring.resolve("HEAD^").substring(0, 8)));
        }
        refused(GitException.Kind.NO_REPOSITORY, () -> GitRepository.open(repo.resolve("sub")));
    }

    @Test
    void ignoresReplacementsAndRefusesASwappedObjectOrARefNamedLikeAnId() throws Exception {
        Path repo = history("sha1");
        String now = git(repo, "rev-parse", "HEAD:sub/a b.txt");
        String before = git(repo, "rev-parse", "HEAD^:sub/a b.txt");
        String shortId = git(repo, "rev-parse", "--short", "HEAD");
        git(repo, "replace", now, before);
        git(repo, "branch", shortId, "HEAD^");
        assertEquals(version(2).strip(), git(repo, "show", "HEAD:sub/a b.txt"));
        try (GitRepository repository = GitRepository.open(repo)) {
            assertEquals(version(3), text(repository, "HEAD"));
            refused(GitException.Kind.UNKNOWN_REVISION, () -> repository.resolve(shortId));
            Files.delete(loose(repo, now));
            Files.copy(loose(repo, before), loose(repo, now));
            refused(GitException.Kind.CORRUPT, () -> text(repository, "HEAD"));
        }
    }

    private static Path loose(Path repo, String id) {
        return repo.resolve(".git/objects/" + id.substring(0, 2) + "/" + id.substring(2));
    }

    @Test
    void aDamagedPackGivesTheRightBytesOrAnError() throws Exception {
        Path repo = history("sha1");
        git(repo, "gc", "-q");
        Random random = new Random(8);
        String oldest = version(0);
        int refusals = 0;
        for (Path file : StoreFiles.list(repo.resolve(".git/objects/pack"))) {
            byte[] whole = Files.readAllBytes(file);
            for (int i = 0; i < 150; i++) {
                byte[] damaged = whole.clone();
                damaged[random.nextInt(Math.min(whole.length, 1600))] = (byte) random.nextInt();
                Files.delete(file);
                Files.write(file, i == 149 ? whole : damaged);
                try (GitRepository repository = GitRepository.open(repo)) {
                    assertEquals(oldest, text(repository, "HEAD~3"));
                } catch (GitException e) {
                    refusals++;
                }
            }
        }
        assertTrue(refusals > 50, "refusals: " + refusals);
    }

    @ParameterizedTest
    @ValueSource(strings = {"100644 ..", "100644 a/b", "100644 ", "100644 a|100755 a", "100600 a", "100644 \u00ff"})
    void refusesAForbiddenTreeEntry(String entries) {
        byte[] tree = (entries + "|").replace("|", "\0" + "x".repeat(20)).getBytes(ISO_8859_1);
        refused(GitException.Kind.CORRUPT, () -> TreeObject.entries("id", tree, "", ObjectFormat.SHA1));
    }
}
