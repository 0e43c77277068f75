package dev.behaviorlock.quarantine;

import dev.behaviorlock.api.Digest;
import dev.behaviorlock.api.value.Sorted;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.immutables.value.Value;

/**
 * One operation on one input: a repository, a checkout, a directory or a file.
 *
 * @param operation the operation's id, such as {@code node-test/v1}
 * @param repository a git repository. Only its objects are read, so its work tree and HEAD do not matter
 * @param checkout a git work tree that must be at the base and unchanged
 * @param directory a plain directory, for a tree that has no commit
 * @param file a data file
 * @param repositoryName the name under which the result binds the repository or checkout; by default its real path
 * @param base the commit to start from, as an id or a ref
 * @param head the commit whose tree the patch must give
 * @param patch the patch to apply first
 * @param patchDigest the digest that the patch must have
 * @param options the operation's options
 */
@Value.Builder
public record Request(
        String operation,
        Optional<Path> repository,
        Optional<Path> checkout,
        Optional<Path> directory,
        Optional<Path> file,
        Optional<String> repositoryName,
        Optional<String> base,
        Optional<String> head,
        Optional<Path> patch,
        Optional<Digest> patchDigest,
        Map<String, String> options) {
    /** Copies the options. */
    public Request {
        options = Sorted.copyOf(options);
    }

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder();
    }

    /** Builds a {@link Request}. */
    public static final class Builder extends RequestBuilder {
        Builder() {}
    }
}
