package dev.behaviorlock.quarantine;

import dev.behaviorlock.quarantine.operation.Operation;
import dev.behaviorlock.quarantine.operation.OperationException;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Refuses a request that does not fit its operation, before anything is read. */
final class RequestCheck {
    static void check(Request request, Operation operation) {
        String id = operation.id();
        long sources = Stream.of(request.repository(), request.checkout(), request.directory(), request.file())
                .filter(Optional::isPresent)
                .count();
        boolean git = request.repository().isPresent() || request.checkout().isPresent();
        boolean patch = request.patch().isPresent();
        if (operation.needs() == Operation.Needs.FILE) {
            require(sources == 1 && request.file().isPresent() && !patch, id + " takes one file, and no tree or patch");
        } else {
            require(
                    sources == 1 && request.file().isEmpty(),
                    id + " takes one tree: a repository, a checkout or a directory");
            require(patch || operation.needs() != Operation.Needs.PATCH, id + " needs a patch");
        }
        require(!git || request.base().isPresent(), "a repository or checkout needs a base commit");
        require(
                git
                        || Stream.of(request.base(), request.head(), request.repositoryName())
                                .allMatch(Optional::isEmpty),
                "a base, a head and a repository's name need a repository or checkout");
        require(
                patch || (request.head().isEmpty() && request.patchDigest().isEmpty()),
                "a head and a patch's digest need a patch");
        request.options().forEach((name, value) -> {
            String pattern = operation.options().get(name);
            require(
                    pattern != null,
                    id + " has no option '" + name + "'; it has "
                            + new TreeSet<>(operation.options().keySet()));
            require(
                    value.matches(Objects.requireNonNull(pattern)),
                    "the option " + name + " must match " + pattern + ", and '" + value + "' does not");
        });
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw OperationException.blocked("bad-request", otherwise);
        }
    }
}
