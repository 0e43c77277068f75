package dev.behaviorlock.npm.project;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.behaviorlock.api.BehaviorLockException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SettingsSyntaxTest {
    private static Map<String, Object> toml(String text) {
        return SettingsSyntax.parse(text.getBytes(StandardCharsets.UTF_8), "bunfig.toml");
    }

    @Test
    void tomlIsReadAsBunReadsIt() {
        assertEquals(
                Map.of("install", Map.of("scopes", Map.of("@a.b", Map.of("url", "https://a.invalid/", "token", "$T")))),
                toml(
                        "\uFEFF[install.scopes] # ours\r\n\"@a.b\" = {\r\n url = 'https://a.invalid/',\r\n token = \"\\u0024T\",\r\n}"));
    }

    @Test
    void anErrorNamesItsLineAndQuotesNoToken() {
        for (String wrong : List.of("token = secret", "token = \"secret", "a = " + "[".repeat(50_000))) {
            assertEquals(
                    "bunfig.toml, line 2: not valid TOML. Correct it.",
                    assertThrows(BehaviorLockException.class, () -> toml("[install]\n" + wrong))
                            .getMessage());
        }
    }
}
