package dev.behaviorlock.engine;

import dev.behaviorlock.api.NamedConstant;
import dev.behaviorlock.api.profile.Phase;
import java.util.Optional;
import org.immutables.value.Value;

/**
 * One thing that a call is doing, for a program to follow. See {@link ProgressListener#ofEvents}.
 *
 * @param kind what is happening
 * @param call the name that the caller gave the call, or else one such as {@code diff-3} that is unique in its instance
 * @param packageName the package that it is about. A lockfile or a package chose this text.
 * @param version that package's version
 * @param phase the phase of an observation
 * @param stage for {@link Kind#STAGE}: {@link #FETCH}, {@link #CODE_DIFF}, {@link #DEPENDENCIES}, or the id of a phase, whose
 *     items are the steps of one version's run
 * @param done how many items are finished, for {@link Kind#ADVANCED} and {@link Kind#STAGE}; otherwise 0
 * @param total how many items there are, for the same kinds
 * @param message a sentence that is escaped for a terminal. It is empty for events that are too many to tell a person
 *     of.
 */
@Value.Builder
public record ProgressEvent(
        Kind kind,
        String call,
        Optional<String> packageName,
        Optional<String> version,
        Optional<Phase> phase,
        Optional<String> stage,
        int done,
        int total,
        String message) {
    /** The stage that resolves and downloads each version of a diff. */
    public static final String FETCH = "fetch";

    /** The stage that finds the changed code. */
    public static final String CODE_DIFF = "code-diff";

    /** The stage that exercises each new or changed dependency. */
    public static final String DEPENDENCIES = "dependencies";

    /** Returns a builder for an event of this kind. */
    public static Builder builder(Kind kind) {
        return new Builder().kind(kind).call("").done(0).total(0).message("");
    }

    /** Returns a builder that holds these values. */
    public Builder toBuilder() {
        return new Builder().copyOf(this);
    }

    /** What is happening. A later release may add kinds. */
    public enum Kind implements NamedConstant {
        /** npm begins to choose the dependencies of a package. */
        RESOLVING,
        /** A tarball that the cache lacks is asked for. */
        DOWNLOADING,
        /** A package's manifests are read, and nothing is run. */
        INSPECTING,
        /** A run was asked for. It may still wait for a free sandbox. */
        OBSERVING,
        /** An earlier observation was verified, so nothing is run. */
        REUSED,
        /** One more package of a review, or pair of a batch, is finished. */
        ADVANCED,
        /** A {@linkplain ProgressEvent#stage() stage} began, or one more of its items is finished. */
        STAGE,
        /** Anything else, which only its message tells. */
        NOTE;

        @Override
        public String toString() {
            return id();
        }
    }

    @Override
    public String toString() {
        String count = stage.map(name -> name + " ").orElse("") + done + "/" + total;
        return call + ": "
                + (kind == Kind.ADVANCED || kind == Kind.STAGE ? count : message.isEmpty() ? kind.id() : message);
    }

    /** Builds a {@link ProgressEvent}. */
    public static final class Builder extends ProgressEventBuilder {
        Builder() {}

        /** Sets {@link ProgressEvent#packageName()} and {@link ProgressEvent#version()}. */
        public Builder about(String packageName, String version) {
            return packageName(packageName).version(version);
        }

        /** Sets {@link ProgressEvent#done()} and {@link ProgressEvent#total()}. */
        public Builder count(int done, int total) {
            return done(done).total(total);
        }
    }
}
