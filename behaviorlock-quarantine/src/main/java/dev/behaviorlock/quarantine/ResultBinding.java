package dev.behaviorlock.quarantine;

import dev.behaviorlock.api.Digest;
import java.util.Optional;
import org.immutables.value.Value;

/**
 * What a result is about. As an expectation, it holds a result to each part that is set.
 *
 * @param operation the operation's id
 * @param repository the repository's name
 * @param base the full id of the base commit
 * @param head the full id of the head commit
 * @param patch the digest of the patch
 * @param file the digest of the data file
 */
@Value.Builder
public record ResultBinding(
        Optional<String> operation,
        Optional<String> repository,
        Optional<String> base,
        Optional<String> head,
        Optional<Digest> patch,
        Optional<Digest> file) {

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder();
    }

    /** Builds a {@link ResultBinding}. */
    public static final class Builder extends ResultBindingBuilder {
        Builder() {}
    }
}
