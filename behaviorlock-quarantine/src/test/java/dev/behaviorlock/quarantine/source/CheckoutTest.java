package dev.behaviorlock.quarantine.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.behaviorlock.git.GitRepository;
import dev.behaviorlock.quarantine.fixture.Refusals;
import dev.behaviorlock.quarantine.fixture.Repo;
import dev.behaviorlock.quarantine.operation.Bounds;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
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
    void opensNothingThatIsIgnored() throws IOException {
        Repo repo = Repo.init(temp).write(".gitignore", "*.sock\nvolume/\n");
        String commit = repo.commit();
        Files.createDirectory(temp.resolve("volume"), PosixFilePermissions.asFileAttribute(Set.of()));
        try (ServerSocketChannel server = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
            server.bind(UnixDomainSocketAddress.of(temp.resolve("dev.sock")));
            check(repo, commit);

            Files.move(temp.resolve("dev.sock"), temp.resolve("dev"));
            Refusals.refused("input-special", () -> check(repo, commit));
        }
    }

    @Test
    void readsOddPatternsAsGitDoes() {
        List<String> patterns = new ArrayList<>(List.of(
                "a\t",
                "a  ",
                "a\\ ",
                "a\\  ",
                "a\\\\ ",
                "a\rb",
                "a\r",
                "\uFEFFa",
                "#\n\uFEFFa",
                "*\n!a",
                "*\n!*/\n!b"));
        patterns.addAll(List.of("""
                ? ?? \\ a\\ \\a \\* \\!a [ [a [] []] [!]] [^a] [!a-b] [a-] [-a] [b-a] [a\\-c] [\\]] [+-\\]] [a/b] [a-b-7]
                [[:digit:]] [[:upper:][:punct:]] [![:alnum:]] [[:xdigit:]] [[:nothing:]] [[:a] [\u00fc] [\u00fc][\u00fc] / ! **
                */ /* d/* d/** d/**/ d/***/b **/b */b d\\/b d//b d/?/b a*b *a*
                """.strip().split("\\s", -1)));
        List<String> names = new ArrayList<>(List.of("a\t", "a ", "a\rb"));
        names.addAll(List.of("a b c Z 7 - ] [ [a * !a \\ a\\ \u00fc ab axb d/b d/e/b d/e/f/b".split(" ", -1)));
        Repo repo = Repo.init(temp);
        for (int i = 0; i < patterns.size(); i++) {
            repo.write(i + "/.gitignore", patterns.get(i));
        }
        repo.git("add", "--force", ".");
        String commit = repo.commit();
        for (int i = 0; i < patterns.size(); i++) {
            for (String name : names) {
                repo.write(i + "/" + name, "");
            }
        }

        Set<String> shown = Set.of(
                new String(repo.bytes("ls-files", "-z", "--others", "--exclude-standard"), UTF_8).split("\0", -1));

        try (GitRepository repository = GitRepository.open(temp)) {
            IgnoreRules rules = new IgnoreRules(SourceTree.of(repository, commit, BOUNDS));
            for (int i = 0; i < patterns.size(); i++) {
                String directory = i + "/";
                assertEquals(
                        names.stream()
                                .filter(name -> !shown.contains(directory + name))
                                .toList(),
                        names.stream()
                                .filter(name -> rules.ignores(directory + name))
                                .toList(),
                        patterns.get(i));
            }
        }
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
