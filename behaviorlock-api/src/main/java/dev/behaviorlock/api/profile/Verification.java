package dev.behaviorlock.api.profile;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Which checks a stored profile passed. A check that fails throws instead. */
public final class Verification {
    private final boolean intact;
    private final boolean replayed;
    private final boolean rederived;
    private final @Nullable String signer;

    private Verification(Builder builder) {
        this.intact = builder.intact;
        this.replayed = builder.replayed;
        this.rederived = builder.rederived;
        this.signer = builder.signer;
    }

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns whether the evidence has the digests that the profile names. */
    public boolean intact() {
        return intact;
    }

    /** Returns whether deriving the profile again gave what was stored. */
    public boolean replayed() {
        return replayed;
    }

    /**
     * Returns whether an older normalizer wrote it, so that its stored behaviors were set aside and derived again.
     */
    public boolean rederived() {
        return rederived;
    }

    /** Returns the id of the trusted key that signed it; empty when no trusted key did. */
    public Optional<String> signer() {
        return Optional.ofNullable(signer);
    }

    /** Returns a builder that holds these values. */
    public Builder toBuilder() {
        return builder().intact(intact).replayed(replayed).rederived(rederived).signer(signer);
    }

    private List<?> values() {
        return Arrays.<Object>asList(intact, replayed, rederived, signer);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Verification that && values().equals(that.values());
    }

    @Override
    public int hashCode() {
        return values().hashCode();
    }

    @Override
    public String toString() {
        return "Verification" + values();
    }

    /** Builds a {@link Verification}. */
    public static final class Builder {
        private boolean intact;
        private boolean replayed;
        private boolean rederived;
        private @Nullable String signer;

        private Builder() {}

        /** Sets {@link Verification#intact()}. */
        public Builder intact(boolean intact) {
            this.intact = intact;
            return this;
        }

        /** Sets {@link Verification#replayed()}. */
        public Builder replayed(boolean replayed) {
            this.replayed = replayed;
            return this;
        }

        /** Sets {@link Verification#rederived()}. */
        public Builder rederived(boolean rederived) {
            this.rederived = rederived;
            return this;
        }

        /** Sets {@link Verification#signer()}. */
        public Builder signer(@Nullable String signer) {
            this.signer = signer;
            return this;
        }

        /** Returns the immutable value. */
        public Verification build() {
            return new Verification(this);
        }
    }
}
