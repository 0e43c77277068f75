package dev.behaviorlock.isolation.tck.machine;

import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Assumptions;

/** A test that the machine cannot run is skipped. With {@code CI=true} it fails, so that CI never passes by skipping. */
public final class Prerequisites {
    public static void require(boolean met, String otherwise) {
        if (!met) {
            missing(otherwise);
        }
    }

    /** Never returns. It has a type so that it can stand where the missing thing would. */
    @SuppressWarnings("TypeParameterUnusedInFormals")
    public static <T> T missing(String cause) {
        return Boolean.parseBoolean(System.getenv("CI")) ? Assertions.fail(cause) : Assumptions.abort(cause);
    }
}
