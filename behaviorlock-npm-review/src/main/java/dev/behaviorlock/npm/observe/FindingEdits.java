package dev.behaviorlock.npm.observe;

import dev.behaviorlock.api.report.Comparison;
import dev.behaviorlock.api.report.Finding;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Makes copies of comparisons with other findings. */
public final class FindingEdits {
    /** Returns a comparison with only some of its additions. */
    public static Comparison keep(Comparison comparison, Predicate<Finding> wanted) {
        List<Finding> kept = comparison.added().stream().filter(wanted).toList();
        return comparison.toBuilder().added(kept).build();
    }

    /** Returns a comparison in which each addition is changed. */
    public static Comparison change(Comparison comparison, UnaryOperator<Finding> change) {
        List<Finding> changed = comparison.added().stream().map(change).toList();
        return comparison.toBuilder().added(changed).build();
    }

    /** Returns a comparison that also has the findings of another, with the highest level first. */
    public static Comparison join(Comparison own, Comparison other) {
        return own.toBuilder()
                .added(joined(own.added(), other.added()))
                .unchanged(joined(own.unchanged(), other.unchanged()))
                .build();
    }

    private static List<Finding> joined(List<Finding> first, List<Finding> second) {
        return Stream.concat(first.stream(), second.stream())
                .sorted(Comparator.comparing(Finding::reviewLevel).reversed())
                .toList();
    }
}
