package dev.behaviorlock.quarantine.patch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.git.ObjectFormat;
import dev.behaviorlock.git.TreeEntry;
import dev.behaviorlock.quarantine.fixture.Refusals;
import dev.behaviorlock.quarantine.operation.Bounds;
import dev.behaviorlock.quarantine.operation.OperationException;
import dev.behaviorlock.quarantine.operation.Reason;
import dev.behaviorlock.quarantine.operation.Status;
import dev.behaviorlock.quarantine.source.SourceFile;
import dev.behaviorlock.quarantine.source.SourceTree;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Each patch here is valid but for one part, and is refused for that part. */
class PatchRefusalTest {
    private static final String EDIT =
            "diff --git a/f b/f\nindex 814f4a4..f04eb26 100644\n--- a/f\n+++ b/f\n@@ -1,2 +1,3 @@\n one\n-two\n+2\n+three\n";
    private static final String MAIL =
            "From " + "1".repeat(40) + " Mon Sep 17 00:00:00 2001\nSubject: x\n\ntext\n---\n";

    private static SourceTree apply(String patch) {
        NavigableMap<String, SourceFile> files = new TreeMap<>();
        files.put("f", file(TreeEntry.Mode.FILE, "one\ntwo\n"));
        files.put("dir/g", file(TreeEntry.Mode.FILE, "g"));
        files.put("link", file(TreeEntry.Mode.SYMLINK, "dir"));
        files.put("module", file(TreeEntry.Mode.SUBMODULE, ""));
        return PatchApplier.apply(
                PatchParser.parse(patch.getBytes(UTF_8), 100),
                new SourceTree(ObjectFormat.SHA1, files),
                Bounds.builder().build());
    }

    private static SourceFile file(TreeEntry.Mode mode, String text) {
        return SourceFile.of(mode, text.getBytes(UTF_8), ObjectFormat.SHA1);
    }

    private static String add(String path) {
        return "diff --git a/" + path + " b/" + path + "\nnew file mode 100644\n";
    }

    private static String rename(String from, String to) {
        return "diff --git a/" + from + " b/" + to + "\nrename from " + from + "\nrename to " + to + "\n";
    }

    @Test
    void theUnalteredPatchesApply() {
        for (String patch : List.of(
                EDIT,
                EDIT + "\n\n",
                MAIL + EDIT + "-- \n2.39.5\n\n",
                EDIT.replace(" a/", " i/").replace(" b/", " w/"))) {
            assertEquals(
                    "one\n2\nthree\n",
                    new String(apply(patch).files().get("f").content().get(), UTF_8));
        }
        assertEquals(
                Set.of("h", "dir/g", "link", "module", ".github/README.md", "src/workflows/x.js", ".gitignore"),
                apply(rename("f", "h") + add(".github/README.md") + add("src/workflows/x.js") + add(".gitignore"))
                        .files()
                        .keySet());
    }

    static Stream<Arguments> refusals() {
        String withoutIndex = EDIT.replaceFirst("index .*\n", "");
        Map<String, List<String>> patches = Map.of(
                "patch-malformed",
                List.of(
                        "",
                        "hello\n",
                        "\uFEFF" + EDIT,
                        EDIT.strip(),
                        EDIT.replace("\n", "\r\n"),
                        EDIT + "+more\n",
                        EDIT + EDIT,
                        EDIT + "-- \n",
                        EDIT.replace("-1,2", "-1,3"),
                        EDIT.replace("+1,3", "+1,2"),
                        EDIT.replace("+1,3", "+2,3"),
                        EDIT.replace("+++ b/f", "+++ b/g"),
                        EDIT.replace("--- a/f", "--- /dev/null"),
                        EDIT.replace("a/f b/f", "a/f b/g"),
                        EDIT.replace("a/f b/f", "f f"),
                        EDIT.replace("a/f b/f", "a/f a/f"),
                        EDIT.replace("index", "old mode 100644\nindex"),
                        EDIT.replace("index", "new file mode 100644\nindex"),
                        EDIT.replace("index", "copy to x\nindex"),
                        EDIT.replace(" one\n", " one\n\\ No newline at end of file\n"),
                        EDIT.substring(EDIT.indexOf("---")),
                        EDIT + "@@ -1 +2 @@\n-one\n+1\n",
                        "diff --git a/f b/f\n",
                        rename("f", "h").replace("to h", "to i"),
                        MAIL + "--- a/x\n+++ b/x\n@@ -0,0 +1 @@\n+x\n" + EDIT,
                        MAIL + EDIT + "-- \n" + add("x"),
                        MAIL.replace("Subject", "Content-Transfer-Encoding: base64\nSubject") + EDIT),
                "patch-binary",
                List.of(
                        add("x") + "GIT binary patch\n",
                        add("x") + "Binary files /dev/null and b/x differ\n",
                        EDIT.replace("+2", "+\0")),
                "patch-symlink",
                List.of(
                        add("x").replace("100644", "120000"),
                        add("link/x"),
                        add("link"),
                        rename("link", "x"),
                        rename("link/g", "x")),
                "patch-submodule",
                List.of(EDIT.replace("100644", "160000"), add("module/x"), rename("module", "x")),
                "patch-mode",
                List.of(add("x").replace("100644", "104755"), EDIT.replace("100644", "100664")),
                "unsafe-path",
                List.of(
                        add("../x"),
                        add("/x"),
                        add("a//x"),
                        add("./x"),
                        add("x/"),
                        add("a\\x"),
                        add("x".repeat(256)),
                        rename("f", "a/../x"),
                        "diff --git \"a/\\377\" \"b/\\377\"\nnew file mode 100644\n",
                        "diff --git \"a/x\\n\" \"b/x\\n\"\nnew file mode 100644\n"),
                "governance-path",
                Stream.of(
                                ".git/config",
                                "sub/.GIT/hooks/x",
                                ".git./x",
                                "GIT~1/x",
                                ".g\u200cit/x",
                                ".git::$INDEX_ALLOCATION/x",
                                ".GitHub/Workflows/ci.yml",
                                ".github/actions/x/main.js",
                                "tools/Action.yaml",
                                "docs/codeowners",
                                "CODEOWNER\u017f",
                                ".GITMODULES",
                                ".github/dependabot.yml",
                                ".dependabot/config.yml")
                        .flatMap(path -> Stream.of(add(path), rename("f", path), rename(path, "h")))
                        .toList(),
                "input-too-large",
                List.of(IntStream.rangeClosed(0, 100)
                        .mapToObj(i -> add("n" + i))
                        .collect(Collectors.joining())),
                "patch-does-not-apply",
                List.of(
                        withoutIndex.replace("-two", "-twO"),
                        withoutIndex.replace("-1,2 +1,3", "-2,2 +2,3"),
                        EDIT.replace("814f", "914f"),
                        EDIT.replace("+three", "+3"),
                        EDIT.replace("100644", "100755"),
                        add("f"),
                        add("dir"),
                        add("f/x"),
                        rename("none", "x"),
                        rename("f", "dir/g"),
                        "diff --git a/f b/f\ndeleted file mode 100644\n",
                        "diff --git a/f b/f\n--- a/f\n+++ b/f\n@@ -1 +1 @@\n-one\n+1\n\\ No newline at end of file\n"));
        return new TreeMap<>(patches)
                .entrySet().stream()
                        .flatMap(group -> group.getValue().stream().map(patch -> Arguments.of(group.getKey(), patch)));
    }

    @ParameterizedTest
    @MethodSource("refusals")
    void refuses(String code, String patch) {
        Reason reason = Refusals.refused(code, () -> apply(patch));
        assertEquals(code.equals("patch-does-not-apply") ? Status.FAILED : Status.BLOCKED, reason.status());
    }

    @Test
    void aDamagedPatchIsRefusedOrGivesTheSameFile() {
        Random random = new Random(8);
        String alphabet = "\n\n \"\\/@+-,019ab\t\r";
        int refused = 0;
        for (int i = 0; i < 20_000; i++) {
            StringBuilder patch = new StringBuilder(i % 2 == 0 ? EDIT : MAIL + EDIT);
            int at = random.nextInt(patch.length());
            patch.replace(
                    at, at + random.nextInt(4), String.valueOf(alphabet.charAt(random.nextInt(alphabet.length()))));
            try {
                assertEquals(
                        "one\n2\nthree\n",
                        new String(
                                apply(patch.toString())
                                        .files()
                                        .get("f")
                                        .content()
                                        .get(),
                                UTF_8));
            } catch (OperationException e) {
                refused++;
            }
        }
        assertTrue(refused > 10_000, "refused: " + refused);
    }
}
