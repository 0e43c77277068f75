package dev.behaviorlock.npm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.behaviorlock.api.BehaviorLockException;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PairsFileTest {
    @TempDir
    Path directory;

    private List<VersionPair> read(String text, Charset charset) throws IOException {
        return PairsFile.read(Files.write(directory.resolve("pairs"), text.getBytes(charset)));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a@1.0.0 @s/b@2.0.0",
                "  a@1.0.0   @s/b@2.0.0  one, two\n",
                "# note\n\na@1.0.0\t@s/b@2.0.0\tx, y\r\n",
                "\uFEFF# one\n\uFEFFa@1.0.0 @s/b@2.0.0\n\uFEFF# two\n",
                "\uFEFFold,new\n\"a@1.0.0\", \"@s/b@2.0.0\"\n,\n",
                "sep=;\nMy survey;;\nnote;New;Old\n\"x;y\";@s/b@2.0.0;a@1.0.0\u00a0\r"
            })
    void everySpellingGivesTheSamePair(String text) throws IOException {
        List<VersionPair> expected = List.of(VersionPair.of("a@1.0.0", "@s/b@2.0.0"));
        assertEquals(expected, read(text, UTF_8));
        assertEquals(expected, read(text, StandardCharsets.UTF_16));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "old\tnew\n", "PK\u0003\u0004\u0000"})
    void aFileWithoutPairsIsAnError(String text) {
        assertThrows(BehaviorLockException.class, () -> read(text, UTF_8));
    }
}
