package dev.behaviorlock.common.json;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonTest {
    private static JsonValue read(String text) {
        return Json.read(text.getBytes(UTF_8), "f.json");
    }

    @Property(seed = "1", tries = 300)
    void anyCharactersSurviveAsPrintableAscii(@ForAll char[] characters) {
        String text = new String(characters) + "\ud800 \\ud800 \\\udc00";
        byte[] json = Json.canonical(Map.of(text, text));
        assertTrue(new String(json, ISO_8859_1).matches("[ -~]*"));
        assertEquals(Map.of(text, text), Json.read(json, "f").asStringMap());
    }

    @Test
    void writesEachLayout() {
        Object value = Json.object("b", List.of(1, "\u00e9\n"), "gone", Optional.empty(), "a", Map.of());
        assertEquals("{\"a\":{},\"b\":[1,\"\\u00e9\\n\"]}", new String(Json.canonical(value), UTF_8));
        assertEquals("{\"b\":[1,\"\\u00e9\\n\"],\"a\":{}}\n", new String(Json.writeLine(value), UTF_8));
        assertEquals(
                "{\n  \"b\": [\n    1,\n    \"\\u00e9\\n\"\n  ],\n  \"a\": {}\n}\n",
                new String(Json.write(value), UTF_8));
        assertThrows(IllegalArgumentException.class, () -> Json.write(Double.NaN));
    }

    @Test
    void anErrorNamesTheFileTheLineAndTheField() {
        JsonValue item = read("{\r\n\"a\": [1,\r\n{\"b\":\r\n\"\\u001b\"}]}")
                .get("a")
                .items()
                .get(1);
        assertEquals(
                "f.json, line 3: a[1].b must be true or false, not \"\\x1b\"",
                assertThrows(JsonException.class, () -> item.get("b").asBoolean())
                        .getMessage());
        assertTrue(assertThrows(JsonException.class, () -> item.only("c"))
                .getMessage()
                .contains("a[1].b is not a known"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"a\":1,\"\\u0061\":2}",
                "{} x",
                "1 2",
                "[1,]",
                "// c\n{}",
                "{'a':1}",
                "[NaN]",
                "[01]",
                "[1e99999999999]",
                "[}",
                "\"\t\"",
                " "
            })
    void refusesWhatIsNotStrictJson(String text) {
        String message = assertThrows(JsonException.class, () -> read(text)).getMessage();
        assertTrue(message.startsWith("f.json"), message);
        assertFalse(message.contains("Feature"), message);
    }

    @Test
    void refusesAnOverlongEncodingAndNumbersOfAnotherKind() {
        assertThrows(JsonException.class, () -> Json.read(new byte[] {'"', (byte) 0xc0, (byte) 0xaf, '"'}, "f"));
        for (String number : List.of("1.0", "\"1\"", "2147483648", "9223372036854775808")) {
            JsonValue value = read(number);
            assertThrows(JsonException.class, value::asInt, number);
        }
    }

    @Test
    void readsDuplicateKeysAsNpmDoesOnlyWhenAsked() {
        assertEquals(
                2,
                Json.readLastKeyWins("{\"a\":1,\"a\":2}".getBytes(UTF_8), "f")
                        .get("a")
                        .asInt());
    }
}
