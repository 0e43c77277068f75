package dev.behaviorlock.npm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.BehaviorLockException;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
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
                "old,new,note\r\na@1.0.0,@s/b@2.0.0,\"see\r\nc@1.0.0,c@2.0.0 \"\"too\"\"\"\r\n",
                "note;old;new\n\"one, \n\ntwo\";a@1.0.0;@s/b@2.0.0\n",
                "# a 5\" disk, \"open\n\"a@1.0.0\" \"@s/b@2.0.0\" \"one,\ntwo\" 5\" disk\n",
                "```csv\na@1.0.0,@s/b@2.0.0\n```\n",
                "sep=;\nMy survey;;\nnote;New;Old\n\"x;y\";@s/b@2.0.0;a@1.0.0\u00a0\r"
            })
    void everySpellingGivesTheSamePair(String text) throws IOException {
        List<VersionPair> expected = List.of(new VersionPair("a@1.0.0", "@s/b@2.0.0"));
        assertEquals(expected, read(text, UTF_8));
        assertEquals(expected, read(text, StandardCharsets.UTF_16));
    }

    @Test
    void rowsMayDifferInTheirSeparator() throws IOException {
        assertEquals(
                List.of(
                        new VersionPair("a@1", "a@2"),
                        new VersionPair("my b.tgz", "b@2"),
                        new VersionPair("c@1", "c@2")),
                read("a@1,a@2,\"x\ny\"\n\nmy b.tgz\tb@2\n \nc@1 c@2", UTF_8));
    }

    @ParameterizedTest
    @ValueSource(strings = {"\"open\nc@1,c@2\n", "\"open\n\"c@1\",\"c@2\"\n"})
    void aQuoteThatWouldSwallowAPairIsAnError(String note) {
        String message = assertThrows(
                        BehaviorLockException.class, () -> read("a@1,a@2,\"x\ny\"\nb@1,b@2," + note, UTF_8))
                .getMessage();
        assertTrue(message.contains("line 3 has a quote"), message);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "old\tnew\n", "PK\u0003\u0004\u0000"})
    void aFileWithoutPairsIsAnError(String text) {
        assertThrows(BehaviorLockException.class, () -> read(text, UTF_8));
    }
}
