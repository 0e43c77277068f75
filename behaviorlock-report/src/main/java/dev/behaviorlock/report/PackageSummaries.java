package dev.behaviorlock.report;

import dev.behaviorlock.api.profile.Subject;
import dev.behaviorlock.api.report.ChangeStatus;
import dev.behaviorlock.api.report.PackageChange;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.SkipReason;
import dev.behaviorlock.api.report.SourceLocation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Says what a review did about each changed package, and why the package is in the project. */
final class PackageSummaries {
    private static final String REMOVED = "removed";
    private static final List<String> STATUSES = List.of("failed", "observed", "no script", "skipped", REMOVED);
    private static final int LISTED_ANYWAY = 3;
    private static final int PATH_LENGTH = 6;

    private static final Map<SkipReason, String> REASONS = Map.of(
            SkipReason.REMOVED,
            "no longer installed",
            SkipReason.OTHER_PLATFORM,
            "for another platform",
            SkipReason.NOT_FROM_REGISTRY,
            "not from the registry",
            SkipReason.PROJECT_DIRECTORY,
            "directories of the project, which are never run",
            SkipReason.LOCKFILE_ENTRY,
            "only what the lockfile or the settings say of them changed",
            SkipReason.PROJECT_PATCH,
            "only the project's patches changed, and those are not applied",
            SkipReason.NO_ENTRY_POINT,
            "no entry point to import",
            SkipReason.KNOWN_UNOBSERVABLE,
            "listed in the policy as unobservable",
            SkipReason.STATIC_MODE,
            "the policy's mode is static, so nothing was run");

    private final Map<String, List<PackageChange>> byName;
    private final ReceiptSummaries receipts;
    private final boolean severalLockfiles;
    private final boolean wholeProject;

    PackageSummaries(Report report) {
        this.byName = report.packages().stream().collect(Collectors.groupingBy(PackageChange::name));
        this.receipts = new ReceiptSummaries(report);
        this.severalLockfiles = report.packages().stream()
                        .flatMap(change -> change.location().stream())
                        .map(SourceLocation::file)
                        .distinct()
                        .count()
                > 1;
        this.wholeProject = isWholeProject(report);
    }

    /** Returns whether the packages are all those of a project, as for its lock, and not those that changed. */
    static boolean isWholeProject(Report report) {
        return !report.packages().isEmpty()
                && report.packages().stream().allMatch(change -> change.from().equals(change.to()))
                && report.comparisons().stream()
                        .allMatch(comparison -> comparison.baseline().isEmpty() && !comparison.baselineSkipped());
    }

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
    static Map<Phrase, List<PackageChange>> byReason(List<PackageChange> changes) {
        Map<Phrase, List<PackageChange>> byReason = new LinkedHashMap<>();
        for (PackageChange change : changes) {
            Phrase words = change.skipReason()
                    .map(reason ->
                            Phrase.of(REASONS.getOrDefault(reason, reason.id().replace('-', ' '))))
                    .orElseGet(() -> NoticeWording.details(change));
            byReason.computeIfAbsent(words, key -> new ArrayList<>()).add(change);
        }
        return byReason;
    }

    /** Returns whether packages that fared alike are so many, and so routine, that one line does for them all. */
    boolean shareOneLine(List<PackageChange> changes) {
        PackageChange first = changes.get(0);
        return changes.size() > LISTED_ANYWAY
                && (isSkipped(first, SkipReason.OTHER_PLATFORM)
                        || isSkipped(first, SkipReason.REMOVED)
                        || (wholeProject && first.status() == ChangeStatus.NO_SCRIPT));
    }

    boolean hasReceipt(PackageChange change) {
        return receipts.of(change).isPresent();
    }

    static Phrase oneLine(Phrase reason, List<PackageChange> changes) {
        Phrase names = Phrase.some(changes.stream().map(PackageChange::name).toList(), LISTED_ANYWAY);
        return Phrase.join(": ", List.of(reason, names));
    }

    static Phrase change(PackageChange change) {
        return versions(change).noting(change.from().isEmpty() ? Phrase.of("new") : Phrase.EMPTY);
    }

    private static Phrase versions(PackageChange change) {
        List<Phrase> versions = Stream.concat(change.from().stream(), change.to().stream())
                .distinct()
                .map(Phrase::quote)
                .toList();
        return Phrase.join(" ", List.of(Phrase.quote(change.name()), Phrase.join(" -> ", versions)))
                .asName();
    }

    /** Returns a package with all that was done about it. */
    Phrase line(PackageChange change) {
        Phrase ran =
                receipts.of(change).map(ReceiptSummaries.PackageReceipt::brief).orElse(Phrase.EMPTY);
        Phrase outcome = Phrase.join("; ", List.of(ran, NoticeWording.details(change)));
        return Phrase.join(": ", List.of(Phrase.join(" ", List.of(change(change), lockfile(change))), outcome))
                .noting(change.cached() ? Phrase.of("cached") : Phrase.EMPTY);
    }

    private Phrase lockfile(PackageChange change) {
        return change.location()
                .filter(location -> severalLockfiles)
                .map(location -> Phrase.of("in {}", location.file()))
                .orElse(Phrase.EMPTY);
    }

    /** Returns a package with why it is in the project. */
    Phrase introduce(PackageChange change) {
        List<Phrase> facts = new ArrayList<>();
        if (!wholeProject) {
            facts.add(Phrase.of(
                    change.from().isEmpty() ? "new" : change.from().equals(change.to()) ? "same version" : "updated"));
        }
        change.development().ifPresent(only -> facts.add(Phrase.of(only ? "development" : "production")));
        List<String> path = change.dependencyPath();
        if (path.size() == 1) {
            facts.add(Phrase.of("a direct dependency"));
        } else if (!path.isEmpty()) {
            List<Phrase> above = new ArrayList<>(
                    path.subList(0, path.size() - 1).stream().map(Phrase::quote).toList());
            if (above.size() > PATH_LENGTH) {
                above.subList(PATH_LENGTH - 2, above.size() - 1).clear();
                above.add(PATH_LENGTH - 2, Phrase.of("..."));
            }
            facts.add(Phrase.of("through {}", Phrase.join(" > ", above).asName()));
        }
        facts.add(lockfile(change));
        return versions(change).noting(Phrase.join(", ", facts));
    }

    /** Returns a finding's owner with why it is in the project. One that the review does not list came with another. */
    Phrase introduce(ReportedFinding entry) {
        Optional<PackageChange> own = find(entry.behavior().owner(), entry);
        if (own.isPresent()) {
            return introduce(own.get());
        }
        Subject subject = entry.comparison().candidate().subject();
        Phrase owner = Phrase.quote(entry.owner());
        if (subject.name().equals(entry.behavior().owner())) {
            return owner;
        }
        return Phrase.of(
                entry.ownerIsNewDependency() ? "{}, a new dependency of {}" : "{}, a dependency of {}",
                owner,
                find(subject.name(), entry).map(this::introduce).orElseGet(() -> Phrase.quote(subject.toString())));
    }

    private Optional<PackageChange> find(String name, ReportedFinding entry) {
        Optional<SourceLocation> at = entry.finding().location();
        Comparator<PackageChange> fit = Comparator.comparing((PackageChange change) ->
                        entry.owner().equals(name + "@" + change.to().orElse("")))
                .thenComparing(change -> change.location().equals(at));
        return byName.getOrDefault(name, List.of()).stream()
                .filter(change -> change.to().isPresent())
                .filter(change -> at.isEmpty()
                        || change.location().map(SourceLocation::file).equals(at.map(SourceLocation::file)))
                .max(fit);
    }
}
