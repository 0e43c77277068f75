package dev.behaviorlock.quarantine.source;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.behaviorlock.engine.git.GitRepository;
import dev.behaviorlock.quarantine.fixture.Refusals;
import dev.behaviorlock.quarantine.fixture.Repo;
import dev.behaviorlock.quarantine.operation.Bounds;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CheckoutTest {
    private static final Bounds BOUNDS = Bounds.builder().build();

    @TempDir
    Path temp;

    private static void check(Repo repo, String commit) {
        try (GitRepository repository = GitRepository.open(repo.directory())) {
            Checkout.requireExact(repository, commit, SourceTree.of(repository, commit, BOUNDS), BOUNDS);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "echo x >> a.js",
                "rm a.js",
                "chmod +x a.js",
                "touch new.js",
                "ln -sfn elsewhere link",
                "git update-index --assume-unchanged a.js; echo x >> a.js",
                "echo x >> build/tracked",
                "echo hidden > .git/info/exclude; touch hidden"
            })
    void refusesADirtyWorkTree(String change) throws IOException {
        Repo repo = Repo.init(temp)
                .write("a.js", "1")
                .write(".gitignore", "build/\n")
                .write("build/tracked", "1");
        Files.createSymbolicLink(temp.resolve("link"), Path.of("a.js"));
        repo.git("add", "-f", "build/tracked");
        String commit = repo.commit();
        repo.write("build/ignored", "1");
        check(repo, commit);

        Repo.exec(temp, List.of("sh", "-c", change));
        Refusals.refused("checkout-dirty", () -> check(repo, commit));
    }

    @Test
    void refusesAnotherHeadEvenWithTheSameTree() {
        Repo repo = Repo.init(temp).write("a.js", "1");
        String first = repo.commit();
        repo.commit();
        Refusals.refused("checkout-other-head", () -> check(repo, first));
    }

    @Test
    void ignoresWhatGitIgnores() {
        Repo repo = Repo.init(temp)
                .write(
                        ".gitignore",
                        "# c\n*.log\n!keep.log\n/root\ndir/\na/**/z\ndeep/**\n[x-z]?.t[!a]t\n\\#hash\nsub/*.o  \n")
                .write("sub/.gitignore", "!b.log\r\n/only\r\n");
        String commit = repo.commit();
        List<String> paths = List.of(
                "a.log",
                "keep.log",
                "sub/a.log",
                "sub/b.log",
                "root",
                "sub/root",
                "dir/keep.log",
                "sub/dir",
                "a/z",
                "a/b/c/z",
                "b/a/z",
                "deep/x/y",
                "sub/deep",
                "y1.txt",
                "y1.tat",
                "w1.txt",
                "#hash",
                "sub/x.o",
                "sub/in/x.o",
                "sub/only",
                "only");
        paths.forEach(path -> repo.write(path, ""));
        try (GitRepository repository = GitRepository.open(temp)) {
            IgnoreRules rules = new IgnoreRules(SourceTree.of(repository, commit, BOUNDS));
            assertEquals(
                    repo.git("ls-files", "--others", "--exclude-standard")
                            .lines()
                            .sorted()
                            .toList(),
                    paths.stream().filter(path -> !rules.ignores(path)).sorted().toList());
        }
    }
}
