package dev.behaviorlock.report;

import dev.behaviorlock.api.phase.CodeBehaviors;
import dev.behaviorlock.api.phase.PhaseDefinition;
import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.profile.BehaviorType;
import dev.behaviorlock.api.profile.EvidenceRef;
import dev.behaviorlock.api.profile.InstalledPackage;
import dev.behaviorlock.api.profile.Occurrence;
import dev.behaviorlock.api.profile.Profile;
import dev.behaviorlock.api.report.CodeLocation;
import dev.behaviorlock.api.report.Comparison;
import dev.behaviorlock.api.report.Finding;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.api.report.SourceLocation;
import dev.behaviorlock.common.findings.Act;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A finding with the comparison that it came from.
 *
 * @param parts the other findings of the {@link Act} that it stands for
 * @param directory the directory that they all fill, if that is the act
 */
record ReportedFinding(
        Finding finding, Comparison comparison, List<ReportedFinding> parts, Optional<String> directory) {
    ReportedFinding(Finding finding, Comparison comparison) {
        this(finding, comparison, List.of(), Optional.empty());
    }

    /** Returns the additions as a reader counts them, with one for each act and the highest level first. */
    static List<ReportedFinding> acts(Report report) {
        IdentityHashMap<Finding, ReportedFinding> entries = new IdentityHashMap<>();
        added(report).forEach(entry -> entries.put(entry.finding(), entry));
        List<ReportedFinding> acts = new ArrayList<>();
        for (Act act : Act.of(report.added())) {
            List<ReportedFinding> all = act.findings().stream()
                    .map(finding -> Objects.requireNonNull(entries.get(finding)))
                    .toList();
            acts.add(new ReportedFinding(
                    all.get(0).finding(), all.get(0).comparison(), all.subList(1, all.size()), act.directory()));
        }
        return acts;
    }

    /** Returns the additions of all comparisons, highest level first. */
    static List<ReportedFinding> added(Report report) {
        return of(report, Comparison::added);
    }

    static List<ReportedFinding> unchanged(Report report) {
        return of(report, Comparison::unchanged);
    }

    private static List<ReportedFinding> of(Report report, Function<Comparison, List<Finding>> findings) {
        return report.comparisons().stream()
                .flatMap(each -> findings.apply(each).stream().map(finding -> new ReportedFinding(finding, each)))
                .sorted(Comparator.comparing(ReportedFinding::level).reversed())
                .toList();
    }

    static List<ReportedFinding> at(ReviewLevel level, List<ReportedFinding> entries) {
        return entries.stream().filter(entry -> entry.level() == level).toList();
    }

    /** Returns this and its parts. */
    Stream<ReportedFinding> withParts() {
        return Stream.concat(Stream.of(this), parts.stream());
    }

    Behavior behavior() {
        return finding.behavior();
    }

    ReviewLevel level() {
        return finding.reviewLevel();
    }

    long line() {
        List<Occurrence> occurrences = behavior().occurrences();
        return occurrences.isEmpty()
                ? 0
                : occurrences.get(0).evidence().map(EvidenceRef::line).orElse(0L);
    }

    /** Returns whether this starts the interpreter that the other entry's program names on its first line. */
    boolean interprets(ReportedFinding script) {
        List<String> command = new ArrayList<>(List.of(script.behavior().target()));
        command.addAll(script.behavior().arguments());
        return behavior().type().equals(BehaviorType.PROCESS_EXEC)
                && behavior().arguments().equals(command);
    }

    /** Returns whether this is ordinary activity of exercised code, with no run of an old version to say what of it is new. */
    boolean isUncompared() {
        return level() == ReviewLevel.LOW
                && (comparison.baselineSkipped()
                        || (comparison.baseline().isEmpty() && PhaseDefinition.exercisesCode(comparison.phase())));
    }

    /** Returns the line of evidence. That of the code diff would only repeat the finding. */
    Optional<String> evidenceText() {
        return finding.evidenceText().filter(text -> !CodeBehaviors.isFromCodeDiff(behavior()));
    }

    /** Returns the code that acted. Our own loader only ever acts for a package, so it is never that. */
    Optional<CodeLocation> source() {
        return finding.source().filter(source -> !FindingWording.isOurs(source.file()));
    }

    /** Returns the owner with its version, when the tree holds just one. */
    String owner() {
        String name = behavior().owner();
        Profile candidate = comparison.candidate();
        List<String> versions = versions(candidate, name);
        if (versions.isEmpty() && candidate.subject().name().equals(name)) {
            return candidate.subject().toString();
        }
        return versions.size() == 1 ? name + "@" + versions.get(0) : name;
    }

    boolean ownerIsNewDependency() {
        String name = behavior().owner();
        return !name.equals(comparison.candidate().subject().name())
                && !versions(comparison.candidate(), name).isEmpty()
                && comparison
                        .baseline()
                        .filter(old -> versions(old, name).isEmpty())
                        .isPresent();
    }

    private static List<String> versions(Profile profile, String name) {
        return profile.capture().packages().stream()
                .filter(installed -> installed.name().equals(name))
                .map(InstalledPackage::version)
                .distinct()
                .toList();
    }

    /** Returns the lockfile entry of the owner, or else of the package whose observation found it. */
    Optional<SourceLocation> location(Report report) {
        return finding.location()
                .or(() -> located(report, behavior().owner()))
                .or(() -> located(report, comparison.candidate().subject().name()));
    }

    private static Optional<SourceLocation> located(Report report, String name) {
        return report.packages().stream()
                .filter(change -> change.name().equals(name))
                .flatMap(change -> change.location().stream())
                .findFirst();
    }
}
