package dev.behaviorlock.api.isolation;

import org.immutables.value.Value;

/**
 * What became of the attempts to reach one destination through the gateway.
 *
 * @param destination the destination
 * @param permitted whether the capabilities allowed it
 * @param connected whether the gateway's handler served an attempt without failing
 */
@Value.Builder
public record ConnectionRecord(Destination destination, boolean permitted, boolean connected) {

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder().permitted(false).connected(false);
    }

    /** Builds a {@link ConnectionRecord}. */
    public static final class Builder extends ConnectionRecordBuilder {
        Builder() {}
    }
}
