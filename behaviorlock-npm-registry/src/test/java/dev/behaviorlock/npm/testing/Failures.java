package dev.behaviorlock.npm.testing;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.BehaviorLockException;
import org.junit.jupiter.api.function.Executable;

/** Checks of the errors that users see. */
public final class Failures {
    private Failures() {}

    /** Asserts that the action fails with one line that has all these parts, and returns the line. */
    public static String assertRefused(Executable action, String... parts) {
        String message = assertThrows(BehaviorLockException.class, action).getMessage();
        assertEquals(1, message.lines().count(), message);
        for (String part : parts) {
            assertTrue(message.contains(part), "no '" + part + "' in: " + message);
        }
        return message;
    }
}
