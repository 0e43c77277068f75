package dev.behaviorlock.api.text;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PrintableTest {
    @Test
    void controlsAndCommandsAreSpelledOut() {
        assertEquals("\\x1b[2J\\r\\n\\u{9b}\\u{202e}\\u{2028}", Printable.line("\u001b[2J\r\n\u009b\u202e\u2028"));
        assertEquals(":\\x3aerror::x", Printable.line("::error::x"));
        assertEquals("a #\\x23[group] #\\x23vso[task]", Printable.line("a ##[group] ##vso[task]"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"[::1]:80", "[fe80::abcd]:443", "std::vector", "café 日本", "a ## b"})
    void ordinaryTextStays(String text) {
        assertEquals(text, Printable.line(text));
    }

    @Property(seed = "1")
    void noTextBecomesAControlOrACommand(
            @ForAll @Chars({':', '#', '[', 'e', ' ', '\n', '\u001b', '\u0085'}) String text) {
        String line = Printable.line(text);
        assertTrue(line.chars().noneMatch(Character::isISOControl));
        assertFalse(line.contains("##[") || line.strip().startsWith("::e"), line);
    }
}
