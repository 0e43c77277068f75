package dev.behaviorlock.npm.review;

import dev.behaviorlock.npm.lockfile.LockNode;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;

/** Orders changes by how much observing them is worth, for a review that may not get to all. */
final class ReviewOrder {
    /**
     * Other bytes under a known version come first, then install scripts, which run unasked; among equals, a package that is new to the project comes before
     * an update, and that before a package whose dependencies changed. Then the longest work comes first, so that it does not end up running alone.
     */
    static List<Change> order(List<Change> changes, Predicate<LockNode> hasScript, ToLongFunction<LockNode> effort) {
        Map<Change, Long> efforts = changes.stream()
                .collect(Collectors.toMap(change -> change, change -> effort.applyAsLong(change.after())));
        return changes.stream()
                .sorted(Comparator.comparing((Change change) -> change.kind() != Change.Kind.BYTES)
                        .thenComparing(change -> !hasScript.test(change.after()))
                        .thenComparing(change -> change.before() != null)
                        .thenComparing(Change::kind)
                        .thenComparing(efforts::get, Comparator.reverseOrder()))
                .toList();
    }
}
