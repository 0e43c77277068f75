package dev.behaviorlock.report;

import dev.behaviorlock.api.report.PackageChange;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.SkipReason;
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

    private static final Map<SkipReason, String> REASONS = Map.of(
            SkipReason.REMOVED, "no longer installed",
            SkipReason.OTHER_PLATFORM, "for another platform",
            SkipReason.NOT_FROM_REGISTRY, "not from the registry",
            SkipReason.PROJECT_DIRECTORY, "directories of the project, which are never run",
            SkipReason.PROJECT_PATCH, "only the project's patches changed, and those are not applied",
            SkipReason.NO_ENTRY_POINT, "no entry point to import",
            SkipReason.STATIC_MODE, "the policy's mode is static, so nothing was run");

    private Accounts() {}

    static boolean isSkipped(PackageChange change, SkipReason reason) {
        return change.skipReason().filter(reason::equals).isPresent();
    }

    /** Returns the packages under the words for what was done about them, the most pressing first. */
    static Map<String, List<PackageChange>> byStatus(Report report) {
        Map<String, List<PackageChange>> byStatus = new TreeMap<>(Comparator.comparing(STATUSES::indexOf));
        for (PackageChange change : report.packages()) {
            byStatus.computeIfAbsent(status(change), key -> new ArrayList<>()).add(change);
        }
        return byStatus;
    }

    private static String status(PackageChange change) {
        return isSkipped(change, SkipReason.REMOVED)
                ? REMOVED
                : change.status().id().replace('-', ' ');
    }

    /** Groups packages under the words for why they were skipped, or else under their detail. */
    static Map<String, List<PackageChange>> byReason(List<PackageChange> changes) {
        Map<String, List<PackageChange>> byReason = new LinkedHashMap<>();
        for (PackageChange change : changes) {
            String words = change.skipReason()
                    .map(reason -> REASONS.getOrDefault(reason, reason.id()))
                    .orElse(change.detail());
            byReason.computeIfAbsent(words, key -> new ArrayList<>()).add(change);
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

    static String line(PackageChange change) {
        return change(change)
                + (change.detail().isEmpty() ? "" : ": " + change.detail())
                + (change.cached() ? " (cached)" : "");
    }
}
