package dev.behaviorlock.npm.syntax;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.BehaviorLockException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class SettingsFileTest {
    private static final List<String> PIN = List.of("allow", "b@1.0.0");

    @TempDir
    Path directory;

    private String edited(String name, String text, Consumer<SettingsFile> edit) throws IOException {
        Path path = Files.writeString(directory.resolve(name), text);
        SettingsFile file = new SettingsFile(path);
        file.edit(() -> edit.accept(file));
        return Files.readString(path);
    }

    /** Each is a file's name, its text, and its text with the pin set. Backquotes stand for double ones. */
    static Stream<List<String>> files() {
        return Stream.of(
                List.of("a.json", "{}", "{`allow`: {`b@1.0.0`: true}}"),
                List.of("a.json", "{`z`:1}\n", "{`z`:1,`allow`:{`b@1.0.0`:true}}\n"),
                List.of(
                        "a.json",
                        "{\n\t`z`: `\u00e9`\n}",
                        "{\n\t`z`: `\u00e9`,\n\t`allow`: {\n\t\t`b@1.0.0`: true\n\t}\n}"),
                List.of(
                        "a.json",
                        "\uFEFF{\r\n    `allow`: {}\r\n}\r\n",
                        "\uFEFF{\r\n    `allow`: {\r\n        `b@1.0.0`: true\r\n    }\r\n}\r\n"),
                List.of(
                        "a.json",
                        "{\n  `allow`: { `a`: true, `c`: false }\n}",
                        "{\n  `allow`: { `a`: true, `b@1.0.0`: true, `c`: false }\n}"),
                List.of(
                        "a.json",
                        "{`allow`: {`c`: true, `a`: true}}",
                        "{`allow`: {`c`: true, `a`: true, `b@1.0.0`: true}}"),
                List.of("a.json", "{`allow`: null}", "{`allow`: {`b@1.0.0`: true}}"),
                List.of("a.json", "{`allow`: {`b@1.0.0` : false }}", "{`allow`: {`b@1.0.0` : true }}"),
                List.of("a.yaml", "", "allow:\n  b@1.0.0: true\n"),
                List.of("a.yaml", "# only this", "# only this\nallow:\n  b@1.0.0: true\n"),
                List.of("a.yaml", "---\n", "---\nallow:\n  b@1.0.0: true\n"),
                List.of(
                        "a.yaml",
                        "p:\r\n    - x # \uD83D\uDE00\r\n",
                        "p:\r\n    - x # \uD83D\uDE00\r\nallow:\r\n    b@1.0.0: true\r\n"),
                List.of("a.yaml", "p: |\n  x\n", "p: |\n  x\nallow:\n  b@1.0.0: true\n"),
                List.of("a.yaml", "allow: # why\nz: 1\n", "allow: # why\n  b@1.0.0: true\nz: 1\n"),
                List.of("a.yaml", "allow: {}\n", "allow: {b@1.0.0: true}\n"),
                List.of(
                        "a.yaml",
                        "# \uD83D\uDE00\nallow:\n  # of c\n  c: true\n",
                        "# \uD83D\uDE00\nallow:\n  b@1.0.0: true\n  # of c\n  c: true\n"),
                List.of(
                        "a.yaml",
                        "allow:\n  a: true # of a\n\nz: 1",
                        "allow:\n  a: true # of a\n  b@1.0.0: true\n\nz: 1"),
                List.of("a.yaml", "allow:\n  'b@1.0.0':\n", "allow:\n  'b@1.0.0': true\n"));
    }

    @ParameterizedTest
    @MethodSource("files")
    void onlyTheNewMemberChangesTheText(List<String> sample) throws IOException {
        assertEquals(
                sample.get(2).replace('`', '"'),
                edited(sample.get(0), sample.get(1).replace('`', '"'), file -> file.set(PIN, "true")));
    }

    @Test
    void aRenamedMemberKeepsItsPlaceAndARemovedOneTakesItsComma() throws IOException {
        assertEquals(
                "allow:\n  '@s/b@2.0.0': true # why\n",
                edited("a.yaml", "allow:\n  b@1.0.0: true # why\n  c: false\n", file -> {
                    file.rename(PIN, "@s/b@2.0.0");
                    file.remove(List.of("allow", "c"));
                }));
        assertEquals(
                "{\"l\": [\"b\", \"c\"], \"m\": []}",
                edited("a.json", "{\"l\": [\"a\", \"c\", \"d\"], \"m\": [\"x\"]}", file -> {
                    file.addItem(List.of("l"), "b");
                    file.addItem(List.of("l"), "c");
                    List.of("a", "d").forEach(item -> file.remove(List.of("l", item)));
                    file.remove(List.of("m", "x"));
                }));
    }

    @Test
    void aYamlListGrowsInItsOwnStyle() throws IOException {
        Map.of(
                        "z: 1\n", "z: 1\nl:\n  - '@s/b'\n",
                        "l: [] # why\n", "l: # why\n  - '@s/b'\n",
                        "l:\n", "l:\n  - '@s/b'\n",
                        "l: [a]\n", "l: ['@s/b', a]\n",
                        "l:\r\n- '@a/a'\r\n# of c\r\n- c", "l:\r\n- '@a/a'\r\n- '@s/b'\r\n# of c\r\n- c")
                .forEach((before, after) -> assertEquals(
                        after,
                        assertDoesNotThrow(
                                () -> edited("a.yaml", before, file -> file.addItem(List.of("l"), "@s/b")))));
        assertEquals("l:\n  - b\n", edited("a.yaml", "l:\n  - a\n  - b\n", file -> file.removeItem(List.of("l"), "a")));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "a.json | {\"allow\": [1]} | must be a mapping",
                "a.json | {\"allow\": {}, \"allow\": {}} | appears twice",
                "a.json | {\"a\": 1,} | line 1: not valid JSON",
                "a.yaml | {x: &x {}, allow: *x} | written out in place",
                "a.yaml | <<<<<<< HEAD | merge conflict",
                "a.yaml | 'a: 1\rb: 2' | carriage return",
                "a.yaml | - a | must be a mapping"
            })
    void whatCannotBeEditedIsLeftAlone(String name, String text, String cause) throws IOException {
        BehaviorLockException refusal =
                assertThrows(BehaviorLockException.class, () -> edited(name, text, file -> file.set(PIN, "true")));
        assertTrue(refusal.getMessage().contains(cause), refusal.getMessage());
        assertEquals(text, Files.readString(directory.resolve(name)));
    }
}
