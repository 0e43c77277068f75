package dev.behaviorlock.common.files;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextFilesTest {
    private static String strictly(byte[] bytes) throws IOException {
        StringWriter text = new StringWriter();
        TextFiles.strictReader(bytes).transferTo(text);
        return text.toString();
    }

    @ParameterizedTest
    @CsvSource({
        "'', ''",
        "61, a",
        "61c3a9, a\u00e9",
        "efbbbf, ''",
        "efbbbf61c3a9, a\u00e9",
        "fffe, ''",
        "fffe6100e900, a\u00e9",
        "feff006100e9, a\u00e9",
        "fffefffe6100, a",
        "fefffeff0061, a"
    })
    void bothWaysReadEachEncodingWithoutItsMark(String hex, String text) throws IOException {
        byte[] bytes = HexFormat.of().parseHex(hex);
        assertEquals(text, TextFiles.decode(bytes));
        assertEquals(text, strictly(bytes));
    }

    @Test
    void onlyTheStrictWayRefusesMalformedBytes() {
        byte[] latin1 = {'a', (byte) 0xe9, 'b'};
        assertEquals("a\ufffdb", TextFiles.decode(latin1));
        assertThrows(CharacterCodingException.class, () -> strictly(latin1));
    }

    @Test
    void trimsWhatJavaScriptTrimsAndOnlyAtTheEnds() {
        assertEquals("\u200ba\u00a0b", TextFiles.trim("\ufeff \t\u200ba\u00a0b\u00a0\u3000\r"));
        String padded = "a" + " ".repeat(1_000_000) + "b";
        assertEquals(padded, TextFiles.trim(padded));
    }
}
