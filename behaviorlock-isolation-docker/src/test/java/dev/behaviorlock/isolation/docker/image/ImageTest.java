package dev.behaviorlock.isolation.docker.image;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.isolation.RequestRefusedException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ImageTest {
    private static final String DIGEST = "sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "node:20.20-slim",
                "images.invalid:5000/team/a__b:V1",
                DIGEST,
                "0123456789ab",
                "node@" + DIGEST,
                "node:latest@" + DIGEST
            })
    void acceptsWhatNamesOneImage(String reference) {
        assertEquals(reference, Image.checked(reference));
    }

    @ParameterizedTest
    @ValueSource(strings = {"node", "node:latest", "node:LATEST", "images.invalid:5000/node", "team/node"})
    void refusesLatestSaidOrImplied(String reference) {
        assertTrue(refusal(reference).contains("whatever is latest"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "-x:1", "a:1 ", "a:1\r\nb", "../containers/a:1", "a/../b:1", "a:1?x", "nоde:1", "a@b"})
    void refusesWhatCouldChangeARequestToTheEngine(String reference) {
        assertTrue(refusal(reference).matches("[ -~]* is not an image;.*"));
    }

    private static String refusal(String reference) {
        return assertThrows(RequestRefusedException.class, () -> Image.checked(reference))
                .getMessage();
    }
}
