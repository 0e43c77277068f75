package dev.behaviorlock.quarantine.patch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.behaviorlock.common.files.FileNames;
import dev.behaviorlock.git.GitRepository;
import dev.behaviorlock.quarantine.fixture.Repo;
import dev.behaviorlock.quarantine.operation.Bounds;
import dev.behaviorlock.quarantine.source.SourceTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Whatever git writes between two generated commits must give exactly the second one's tree. */
class PatchAgainstGitTest {
    private static final Bounds BOUNDS = Bounds.builder().build();
    private static final List<String> NAMES = List.of(
            "a",
            "a.b",
            "a/b",
            "a/b/c.js",
            "a0",
            "b",
            "with space.txt",
            "x b/x",
            "dir one/ lead",
            "trail ",
            "qu\"ote",
            "ta\tb",
            "\u00fcber/\u65e5\u672c.js",
            "\uD83D\uDE00",
            "\uFB01",
            "-dash",
            "dev/null");
    private static final List<String> LINES = List.of(
            "",
            " ",
            "- ",
            "-- a/x",
            "++ b/x",
            "@@ -1 +1 @@",
            "diff --git a/x b/x",
            "\\ No newline at end of file",
            "From " + "0".repeat(40) + " Mon",
            "lone\rreturn",
            "\u00e9\u0085\u2028",
            "\f");
    private static final List<List<String>> DIFFS = List.of(
            List.of("diff"),
            List.of("diff", "-U0", "--no-renames"),
            List.of("diff", "-C", "--find-copies-harder", "--full-index"),
            List.of("diff", "-B", "--no-renames", "-U10"),
            List.of("-c", "core.quotePath=false", "-c", "diff.suppressBlankEmpty=true", "diff"));

    @TempDir
    Path temp;

    private record Content(String text, boolean executable) {}

    @ParameterizedTest
    @CsvSource({"sha1,1", "sha256,2"})
    void givesGitsTree(String format, long seed) throws IOException {
        Random random = new Random(seed);
        Repo repo = Repo.init(temp.resolve("repo"), "--object-format=" + format);
        Map<String, Content> files = new TreeMap<>();
        List<String> commits = new ArrayList<>();
        Set<FileChange.Kind> kinds = new HashSet<>();
        for (int round = 0; round < 40; round++) {
            for (int i = 0; i < 6; i++) {
                change(files, random);
            }
            commits.add(commit(repo, files));
        }
        try (GitRepository objects = GitRepository.open(repo.directory())) {
            for (int i = 3; i < commits.size(); i++) {
                String base = commits.get(i - 1 - i % 3);
                String head = commits.get(i);
                List<List<String>> commands = new ArrayList<>(DIFFS);
                commands.add(List.of("format-patch", "--stdout", "-C"));
                commands.add(List.of("format-patch", "--stdout", "--no-signature", "--base=" + base));
                commands.add(List.of("log", "-p", "--reverse"));
                for (List<String> command : commands) {
                    byte[] text = repo.bytes(Stream.concat(command.stream(), Stream.of(base + ".." + head))
                            .toArray(String[]::new));
                    String context = command + "\n" + new String(text, UTF_8);
                    Patch patch = assertDoesNotThrow(() -> PatchParser.parse(text, 100), context);
                    patch.commits().stream().flatMap(List::stream).forEach(change -> kinds.add(change.kind()));
                    SourceTree patched = PatchApplier.apply(patch, SourceTree.of(objects, base, BOUNDS), BOUNDS);
                    assertEquals(objects.treeId(head), patched.id(), context);
                }
            }
        }
        assertEquals(Set.of(FileChange.Kind.values()), kinds);
    }

    private static void change(Map<String, Content> files, Random random) {
        String name = NAMES.get(random.nextInt(NAMES.size()));
        Content old = files.get(name);
        if (old == null) {
            files.keySet().removeIf(other -> other.startsWith(name + "/") || name.startsWith(other + "/"));
            String origin = NAMES.get(random.nextInt(NAMES.size()));
            Content source = random.nextBoolean() ? files.remove(origin) : files.get(origin);
            files.put(name, source == null ? new Content(edited("", random), random.nextInt(4) == 0) : source);
            return;
        }
        switch (random.nextInt(8)) {
            case 0 -> files.remove(name);
            case 1 -> files.put(name, new Content(old.text(), !old.executable()));
            case 2 -> files.put(name, new Content("", old.executable()));
            default -> files.put(name, new Content(edited(old.text(), random), old.executable()));
        }
    }

    private static String edited(String text, Random random) {
        List<String> lines = new ArrayList<>(List.of(text.split("\n", -1)));
        String end = random.nextInt(4) == 0 ? "\r" : "";
        for (int edits = random.nextInt(text.isEmpty() ? 40 : 5); edits > 0; edits--) {
            int at = random.nextInt(lines.size() + 1);
            if (at < lines.size() && random.nextInt(4) == 0) {
                lines.remove(at);
            } else {
                lines.add(
                        at,
                        (random.nextInt(3) == 0 ? LINES.get(random.nextInt(LINES.size())) : "line " + random.nextInt())
                                + end);
            }
        }
        return String.join("\n", lines);
    }

    private static String commit(Repo repo, Map<String, Content> files) throws IOException {
        repo.git("rm", "-rqf", "--ignore-unmatch", ".");
        for (Map.Entry<String, Content> file : files.entrySet()) {
            repo.write(file.getKey(), file.getValue().text());
            Files.setPosixFilePermissions(
                    FileNames.resolve(repo.directory(), file.getKey()),
                    PosixFilePermissions.fromString(file.getValue().executable() ? "rwxr-xr-x" : "rw-r--r--"));
        }
        return repo.commit();
    }
}
