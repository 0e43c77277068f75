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
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Says what a review did about each changed package, and why the package is in the project. */
final class PackageSummaries {
    private static final int LISTED_ANYWAY = 3;
    private static final int PATH_LENGTH = 6;

    private final Map<String, List<PackageChange>> byName;
    private final boolean severalLockfiles;
    private final boolean wholeProject;

    PackageSummaries(Report report) {
        this.byName = report.packages().stream().collect(Collectors.groupingBy(PackageChange::name));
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

    /** Returns the {@code name@version} that the head has. */
    static String release(PackageChange change) {
        return change.name() + "@" + change.to().orElse("");
    }

    static boolean isSkipped(PackageChange change, SkipReason reason) {
        return change.skipReason().filter(reason::equals).isPresent();
    }

    static List<PackageChange> withStatus(Report report, ChangeStatus status) {
        return report.packages().stream().filter(one -> one.status() == status).toList();
    }

    /** A package that was removed leaves nothing to observe, so it does not count as skipped. */
    static List<PackageChange> skipped(Report report) {
        return withStatus(report, ChangeStatus.SKIPPED).stream()
                .filter(change -> !isSkipped(change, SkipReason.REMOVED))
                .toList();
    }

    /** Groups packages under the words for why they were skipped, or else under their detail. */
    static Map<Phrase, List<PackageChange>> byReason(List<PackageChange> changes) {
        Function<PackageChange, Phrase> words = change ->
                change.skipReason().map(NoticeWording::skipReason).orElseGet(() -> NoticeWording.details(change));
        return changes.stream().collect(Collectors.groupingBy(words, LinkedHashMap::new, Collectors.toList()));
    }

    /** Returns whether packages that fared alike are so many, and so routine, that one line does for them all. */
    boolean shareOneLine(List<PackageChange> changes) {
        PackageChange first = changes.get(0);
        return changes.size() > LISTED_ANYWAY
                && (isSkipped(first, SkipReason.OTHER_PLATFORM)
                        || isSkipped(first, SkipReason.REMOVED)
                        || (wholeProject && first.status() == ChangeStatus.NO_SCRIPT));
    }

    static Phrase change(PackageChange change) {
        return named(change).noting(change.from().isEmpty() ? Phrase.of("new") : Phrase.EMPTY);
    }

    private static Phrase named(PackageChange change) {
        return Phrase.join(" ", Phrase.quote(change.name()), versions(change)).asName();
    }

    static Phrase versions(PackageChange change) {
        Stream<String> versions = Stream.concat(change.from().stream(), change.to().stream());
        return Phrase.join(" -> ", versions.distinct().map(Phrase::quote).toList());
    }

    Phrase lockfile(PackageChange change) {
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
        return named(change).noting(Phrase.join(", ", facts));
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
        Comparator<PackageChange> fit = Comparator.comparing(
                        (PackageChange change) -> release(change).equals(entry.owner()))
                .thenComparing(change -> change.location().equals(at));
        return byName.getOrDefault(name, List.of()).stream()
                .filter(change -> change.to().isPresent())
                .filter(change -> at.isEmpty()
                        || change.location().map(SourceLocation::file).equals(at.map(SourceLocation::file)))
                .max(fit);
    }
}
