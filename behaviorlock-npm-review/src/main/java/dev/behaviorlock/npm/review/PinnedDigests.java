package dev.behaviorlock.npm.review;

import dev.behaviorlock.npm.lockfile.LockEntry;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Compares what two lockfiles say of one version's bytes. */
final class PinnedDigests {
    enum Relation {
        SAME,
        /** Only the tarballs can tell, as when one side has SHA-1 and the other SHA-512. */
        UNKNOWN,
        OTHER
    }

    static Relation relation(LockEntry before, LockEntry after) {
        String old = of(before);
        String now = of(after);
        if (!old.isEmpty() && algorithm(old).equals(algorithm(now))) {
            // A setting makes Yarn ignore its checksums, so they do not vouch for another address.
            boolean vouches = after.checksum().isEmpty() || before.address().equals(after.address());
            return firstNew(before, after).isPresent() ? Relation.OTHER : vouches ? Relation.SAME : Relation.UNKNOWN;
        }
        boolean unpinned = before.integrity().isEmpty() && after.integrity().isEmpty();
        return unpinned && before.address().equals(after.address()) ? Relation.SAME : Relation.UNKNOWN;
    }

    /** Returns the digests in the form of an integrity. Yarn's checksums count as one algorithm for each cache key. */
    static String of(LockEntry entry) {
        return entry.checksum().isEmpty()
                ? entry.integrity()
                : "yarn" + entry.checksum().replaceFirst("/", "-");
    }

    /** Returns a digest that the head accepts and the base did not. */
    static Optional<String> firstNew(LockEntry before, LockEntry after) {
        List<String> accepted = List.of(of(before).split(" ", -1));
        return Stream.of(of(after).split(" ", -1))
                .filter(digest -> !accepted.contains(digest))
                .findFirst();
    }

    private static String algorithm(String digests) {
        return digests.substring(0, digests.indexOf('-') + 1);
    }
}
