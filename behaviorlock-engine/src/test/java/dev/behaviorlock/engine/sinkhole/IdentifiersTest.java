package dev.behaviorlock.engine.sinkhole;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.isolation.Destination;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IdentifiersTest {
    private static String found(String content) {
        return Identifiers.in(content.getBytes(UTF_8)).stream()
                .map(identifier -> identifier.kind() + " " + identifier.value())
                .collect(Collectors.joining(", "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"Bcc":"a.b+c@mail.invalid"}                       | email a.b+c@mail.invalid
            to=a%40mail.invalid&x=%zz                          | email a@mail.invalid
            "To:\\na\\u0040mail.invalid"                       | email a@mail.invalid
            "raw":"U3ViamVjdDogaGVsbG8NCkJjYzogYUBtYWlsLmludmFsaWQNCg" | email a@mail.invalid
            "https:\\/\\/hook.invalid\\/api\\/hooks\\/123\\/key?a=b" | url https://hook.invalid/api/hooks
            client/1.2 (+https://code.invalid/client/v1.2)     | url https://code.invalid/client
            "0x1111111111111111111111111111111111111111"       | wallet 0x1111111111111111111111111111111111111111
            to=So11111111111111111111111111111111111111112Z&a  | wallet So11111111111111111111111111111111111111112Z
            client@1.2.3 node@v20.1.0                          | ''
            "0x11111111111111111111111111111111111111112222"   | ''
            "1234567891234567891234567891234567891234567"      | ''
            """)
    void findsAddressesHoweverTheyAreEscaped(String content, String expected) {
        assertEquals(expected, found(content));
    }

    @Test
    void aFloodOfLinksHidesNoRecipientAndIsSaidToBeCut() {
        String links = IntStream.range(0, 5000)
                .mapToObj("https://h%d.invalid "::formatted)
                .collect(Collectors.joining());
        GatewayLog log = new GatewayLog();
        log.mentions(
                new GatewayLog.Request(
                        "https", "127.0.0.9", Destination.tcp("a.invalid", 443), "POST", Set.of(), 0, true),
                Identifiers.in((links + "a@mail.invalid private words").getBytes(UTF_8)));
        String text = new String(log.bytes(), UTF_8);

        assertTrue(text.contains("mention\t127.0.0.9\t443\ta.invalid\temail\ta@mail.invalid\n"), text);
        assertTrue(text.endsWith("more-mentions\n"), text);
        assertEquals(Identifiers.MAX_PER_REQUEST + 3, text.lines().count());
        assertFalse(text.contains("private"));
    }
}
