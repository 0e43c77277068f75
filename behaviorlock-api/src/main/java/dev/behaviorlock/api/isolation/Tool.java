package dev.behaviorlock.api.isolation;

import org.immutables.value.Value;

/**
 * A program that a backend offers inside its sandbox.
 *
 * @param path its absolute path in the sandbox, with links resolved
 * @param version its version without a leading {@code v}, or nothing when that is unknown
 */
@Value.Builder
public record Tool(String path, String version) {

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder().version("");
    }

    /** Builds a {@link Tool}. */
    public static final class Builder extends ToolBuilder {
        Builder() {}
    }
}
