package dev.behaviorlock.report;

import dev.behaviorlock.api.report.ChangeStatus;
import dev.behaviorlock.api.report.PackageChange;
import dev.behaviorlock.api.report.Report;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Says what a review did about each changed package. No result is escaped yet. */
final class Accounts {
    private static final String REMOVED = "removed";
    private static final List<String> STATUSES = List.of("failed", "observed", "skipped", "no script", REMOVED);

    private Accounts() {}

    /** Returns the packages under the words for what was done about them, the most pressing first. */
    static Map<String, List<PackageChange>> byStatus(Report report) {
        Map<String, List<PackageChange>> byStatus = new TreeMap<>(Comparator.comparing(STATUSES::indexOf));
        for (PackageChange change : report.packages()) {
            byStatus.computeIfAbsent(status(change), key -> new ArrayList<>()).add(change);
        }
        return byStatus;
    }

    private static String status(PackageChange change) {
        return change.to().isEmpty() && change.status() == ChangeStatus.SKIPPED
                ? REMOVED
                : change.status().id().replace('-', ' ');
    }

    /** Groups packages by their detail up to its first colon, after which it differs for each. */
    static Map<String, List<PackageChange>> byReason(List<PackageChange> changes) {
        Map<String, List<PackageChange>> byReason = new LinkedHashMap<>();
        for (PackageChange change : changes) {
            byReason.computeIfAbsent(detail(change).split(": ", 2)[0], key -> new ArrayList<>())
                    .add(change);
        }
        return byReason;
    }

    static String change(PackageChange change) {
        if (change.from().isPresent() && change.to().isPresent()) {
            return change.name() + " " + change.from().get()
                    + (change.from().equals(change.to())
                            ? ""
                            : " -> " + change.to().get());
        }
        return change.name()
                + change.to().map(to -> " " + to + " (new)").orElse("")
                + change.from().map(from -> " " + from).orElse("");
    }

    /** Returns the detail, unless it only repeats the status. */
    static String detail(PackageChange change) {
        return change.detail().equals(status(change)) ? "" : change.detail();
    }

    static String line(PackageChange change) {
        return change(change)
                + (detail(change).isEmpty() ? "" : ": " + detail(change))
                + (change.cached() ? " (cached)" : "");
    }
}
