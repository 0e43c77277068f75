package dev.behaviorlock.engine;

import dev.behaviorlock.api.profile.Phase;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One thing that a call is doing, for a program to follow. See {@link ProgressListener#ofEvents}. */
public final class ProgressEvent {
    /** What is happening. The set is open. */
    public static final class Kind {
        /** npm begins to choose the dependencies of a package. */
        public static final Kind RESOLVING = new Kind("resolving");

        /** A tarball that the cache lacks is asked for. */
        public static final Kind DOWNLOADING = new Kind("downloading");

        /** A package's manifests are read, and nothing is run. */
        public static final Kind INSPECTING = new Kind("inspecting");

        /** A run was asked for. It may still wait for a free sandbox. */
        public static final Kind OBSERVING = new Kind("observing");

        /** An earlier observation was verified, so nothing is run. */
        public static final Kind REUSED = new Kind("reused");

        /** One more package of a review, or pair of a batch, is finished. */
        public static final Kind ADVANCED = new Kind("advanced");

        /** Anything else, which only its message tells. */
        public static final Kind NOTE = new Kind("note");

        private final String id;

        private Kind(String id) {
            this.id = id;
        }

        /** Returns its name in lower case. */
        public String id() {
            return id;
        }

        @Override
        public String toString() {
            return id;
        }
    }

    private final Kind kind;
    private final String call;
    private final @Nullable String packageName;
    private final @Nullable String version;
    private final @Nullable Phase phase;
    private final int done;
    private final int total;
    private final String message;

    private ProgressEvent(Builder builder) {
        this.kind = builder.kind;
        this.call = builder.call;
        this.packageName = builder.packageName;
        this.version = builder.version;
        this.phase = builder.phase;
        this.done = builder.done;
        this.total = builder.total;
        this.message = builder.message;
    }

    /** Returns a builder for an event of this kind. */
    public static Builder builder(Kind kind) {
        return new Builder(kind);
    }

    /** Returns what is happening. */
    public Kind kind() {
        return kind;
    }

    /** Returns the name that the caller gave the call, or else one such as {@code diff-3} that is unique in its instance. */
    public String call() {
        return call;
    }

    /** Returns the package that it is about. A lockfile or a package chose this text. */
    public Optional<String> packageName() {
        return Optional.ofNullable(packageName);
    }

    /** Returns that package's version. */
    public Optional<String> version() {
        return Optional.ofNullable(version);
    }

    /** Returns the phase of an observation. */
    public Optional<Phase> phase() {
        return Optional.ofNullable(phase);
    }

    /** Returns how many items are finished, for {@link Kind#ADVANCED}; otherwise 0. */
    public int done() {
        return done;
    }

    /** Returns how many items there are, for {@link Kind#ADVANCED}; otherwise 0. */
    public int total() {
        return total;
    }

    /** Returns a sentence that is escaped for a terminal. It is empty for events that are too many to tell a person of. */
    public String message() {
        return message;
    }

    /** Returns a builder that holds these values. */
    public Builder toBuilder() {
        Builder builder =
                builder(kind).call(call).phase(phase).count(done, total).message(message);
        builder.packageName = packageName;
        builder.version = version;
        return builder;
    }

    @Override
    public String toString() {
        return call + ": " + (kind == Kind.ADVANCED ? done + "/" + total : message.isEmpty() ? kind : message);
    }

    /** Builds a {@link ProgressEvent}. */
    public static final class Builder {
        private final Kind kind;
        private String call = "";
        private @Nullable String packageName;
        private @Nullable String version;
        private @Nullable Phase phase;
        private int done;
        private int total;
        private String message = "";

        private Builder(Kind kind) {
            this.kind = kind;
        }

        /** Sets {@link ProgressEvent#call()}. */
        public Builder call(String call) {
            this.call = call;
            return this;
        }

        /** Sets {@link ProgressEvent#packageName()} and {@link ProgressEvent#version()}. */
        public Builder about(String packageName, String version) {
            this.packageName = packageName;
            this.version = version;
            return this;
        }

        /** Sets {@link ProgressEvent#phase()}. */
        public Builder phase(@Nullable Phase phase) {
            this.phase = phase;
            return this;
        }

        /** Sets {@link ProgressEvent#done()} and {@link ProgressEvent#total()}. */
        public Builder count(int done, int total) {
            this.done = done;
            this.total = total;
            return this;
        }

        /** Sets {@link ProgressEvent#message()}. */
        public Builder message(String message) {
            this.message = message;
            return this;
        }

        /** Returns the immutable event. */
        public ProgressEvent build() {
            return new ProgressEvent(this);
        }
    }
}
