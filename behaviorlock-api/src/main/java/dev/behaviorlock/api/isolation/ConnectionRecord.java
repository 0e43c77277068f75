package dev.behaviorlock.api.isolation;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What became of the attempts to reach one destination through the gateway. */
public final class ConnectionRecord {
    private final Destination destination;
    private final boolean permitted;
    private final boolean connected;

    private ConnectionRecord(Builder builder) {
        this.destination = Objects.requireNonNull(builder.destination, "destination");
        this.permitted = builder.permitted;
        this.connected = builder.connected;
    }

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns the destination. */
    public Destination destination() {
        return destination;
    }

    /** Returns whether the capabilities allowed it. */
    public boolean permitted() {
        return permitted;
    }

    /** Returns whether the gateway's handler served an attempt without failing. */
    public boolean connected() {
        return connected;
    }

    private List<?> values() {
        return Arrays.<Object>asList(destination, permitted, connected);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ConnectionRecord that && values().equals(that.values());
    }

    @Override
    public int hashCode() {
        return values().hashCode();
    }

    @Override
    public String toString() {
        return "ConnectionRecord" + values();
    }

    /** Builds a {@link ConnectionRecord}. */
    public static final class Builder {
        private @Nullable Destination destination;
        private boolean permitted;
        private boolean connected;

        private Builder() {}

        /** Sets {@link ConnectionRecord#destination()}. Required. */
        public Builder destination(Destination destination) {
            this.destination = destination;
            return this;
        }

        /** Sets {@link ConnectionRecord#permitted()}. */
        public Builder permitted(boolean permitted) {
            this.permitted = permitted;
            return this;
        }

        /** Sets {@link ConnectionRecord#connected()}. */
        public Builder connected(boolean connected) {
            this.connected = connected;
            return this;
        }

        /** Returns the immutable value. */
        public ConnectionRecord build() {
            return new ConnectionRecord(this);
        }
    }
}
