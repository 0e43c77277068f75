package dev.behaviorlock.quarantine.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.behaviorlock.git.GitRepository;
import dev.behaviorlock.git.ObjectFormat;
import dev.behaviorlock.git.TreeEntry;
import dev.behaviorlock.quarantine.fixture.Refusals;
import dev.behaviorlock.quarantine.fixture.Repo;
import dev.behaviorlock.quarantine.operation.Bounds;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SourceTreeTest {
    private static final Bounds BOUNDS = Bounds.builder().build();

    @TempDir
    Path temp;

    @Test
    void stagesTheObjectsWhateverTheRepositoryConfigures() throws IOException {
        Repo repo = Repo.init(temp.resolve("repo")).write("a.js", "$Id$\n").write("\u00e9/b.js", "b");
        Files.createSymbolicLink(repo.directory().resolve("link"), Path.of("a.js"));
        repo.commit();
        repo.write(".gitattributes", "*.js ident eol=crlf export-ignore filter=upper\n")
                .git("add", ".gitattributes");
        repo.git("update-index", "--add", "--cacheinfo", "160000," + "1".repeat(40) + ",module");
        repo.git("commit", "-qm", "attributes");
        repo.git("config", "filter.upper.smudge", "tr a-z A-Z");
        try (GitRepository repository = GitRepository.open(repo.directory())) {
            SourceTree tree = SourceTree.of(repository, repository.resolve("HEAD"), BOUNDS);
            StagedTree staged = StagedTree.write(tree, temp.resolve("staged"), BOUNDS);

            assertEquals(repo.git("rev-parse", "HEAD^{tree}"), tree.id());
            assertEquals(List.of("link", "module"), tree.omitted());
            assertEquals(
                    Set.of(".gitattributes", "a.js", "\u00e9/b.js"),
                    staged.files().keySet());
            assertEquals("$Id$\n", Files.readString(staged.directory().resolve("a.js")));
            assertFalse(Files.exists(staged.directory().resolve("link"), LinkOption.NOFOLLOW_LINKS));
            Bounds small = Bounds.builder().copyOf(BOUNDS).treeBytes(50).build();
            Refusals.refused("input-too-large", () -> StagedTree.write(tree, temp.resolve("small"), small));
        }
    }

    @Test
    void refusesAFileThatDoesNotHashToItsId() {
        SourceFile wrong = new SourceFile(TreeEntry.Mode.FILE, "1".repeat(40), () -> new byte[1]);
        SourceTree tree = new SourceTree(ObjectFormat.SHA1, new TreeMap<>(Map.of("a", wrong)));
        Refusals.refused("source-corrupt", () -> StagedTree.write(tree, temp.resolve("staged"), BOUNDS));
    }

    @Test
    void refusesACommitThatHoldsAGitDirectory() {
        Repo repo = Repo.init(temp).write("a", "a");
        repo.commit();
        String script = "printf '100644 blob %s\\t.Git\\n' $(git rev-parse HEAD:a) | git mktree";
        String tree = new String(Repo.exec(temp, List.of("sh", "-c", script)), UTF_8).strip();
        String commit = repo.git("commit-tree", "-m", "x", tree);
        try (GitRepository repository = GitRepository.open(temp)) {
            Refusals.refused("unsafe-path", () -> SourceTree.of(repository, commit, BOUNDS));
        }
    }

    @Test
    void readsADirectoryAsGitWouldAndWithinBounds() throws IOException {
        Repo repo = Repo.init(temp).write("a/b/c", "1").write("a.b", "22").write("run", "333");
        Files.createSymbolicLink(temp.resolve("up"), Path.of(".."));
        Files.setPosixFilePermissions(temp.resolve("run"), PosixFilePermissions.fromString("rwx------"));
        repo.commit();
        Function<Bounds.Builder, SourceTree> read =
                bounds -> DirectoryReader.read(temp, ObjectFormat.SHA1, bounds.build(), path -> false);

        assertEquals(
                repo.git("rev-parse", "HEAD^{tree}"),
                read.apply(Bounds.builder().treeFiles(4).treeBytes(6).fileBytes(3))
                        .id());
        Refusals.refused("input-too-large", () -> read.apply(Bounds.builder().treeFiles(3)));
        Refusals.refused("input-too-large", () -> read.apply(Bounds.builder().treeBytes(5)));
        Refusals.refused("input-too-large", () -> read.apply(Bounds.builder().fileBytes(2)));
    }
}
