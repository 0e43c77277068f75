package dev.behaviorlock.npm.review;

import dev.behaviorlock.api.FailureReason;
import dev.behaviorlock.api.Notice;
import dev.behaviorlock.api.NoticeKind;
import dev.behaviorlock.api.phase.CodeBehaviors;
import dev.behaviorlock.api.phase.PhaseDefinition;
import dev.behaviorlock.api.profile.Capture;
import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.api.profile.Profile;
import dev.behaviorlock.api.report.ChangeStatus;
import dev.behaviorlock.api.report.Comparison;
import dev.behaviorlock.api.report.PackageChange;
import dev.behaviorlock.api.report.SkipReason;
import dev.behaviorlock.engine.Mode;
import dev.behaviorlock.engine.run.Deadline;
import dev.behaviorlock.engine.run.Engine;
import dev.behaviorlock.engine.run.Observed;
import dev.behaviorlock.npm.exercise.Exercise;
import dev.behaviorlock.npm.lockfile.LockEntry;
import dev.behaviorlock.npm.lockfile.LockNode;
import dev.behaviorlock.npm.observe.FindingEdits;
import dev.behaviorlock.npm.observe.PairObservation;
import dev.behaviorlock.npm.tree.LockedTree;
import dev.behaviorlock.npm.tree.Platforms;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reviews one changed package. A failure ends up in its outcome, with whatever had been found by then. */
final class PackageReview {
    private final ReviewContext context;
    private final Change change;
    private final LockNode node;
    private final List<Comparison> comparisons = new ArrayList<>();
    private final List<PairObservation> observations = new ArrayList<>();
    private final Set<Notice> details = new LinkedHashSet<>();
    private final Set<LockNode> observedNodes = new LinkedHashSet<>();
    private boolean cached = true;

    private PackageReview(ReviewContext context, Change change) {
        this.context = context;
        this.change = change;
        this.node = change.after();
    }

    /** Returns nothing for a package whose dependencies changed and that has no script to be affected. */
    static Optional<PackageOutcome> of(ReviewContext context, Change change) {
        PackageReview review = new PackageReview(context, change);
        PackageChange.Builder row;
        try {
            row = review.run();
        } catch (RuntimeException e) {
            row = Deadline.isFailure(e)
                    ? review.failed(FailureReason.OUT_OF_TIME, NoticeKind.TEXT.of(String.valueOf(e.getMessage())))
                    : review.failed(Scheduler.reason(e), NoticeKind.TEXT.of(Scheduler.cause(e)));
        }
        return Optional.ofNullable(row)
                .map(known -> new PackageOutcome(
                        change, known.details(review.details).build(), review.comparisons, review.observations));
    }

    private PackageChange.Builder failed(FailureReason reason, Notice detail) {
        details.add(detail);
        return change.row(ChangeStatus.FAILED).failureReason(reason);
    }

    private PackageChange.Builder skipped(SkipReason reason, Notice... more) {
        details.addAll(List.of(more));
        return change.row(ChangeStatus.SKIPPED).skipReason(reason);
    }

    private PackageChange.@Nullable Builder run() {
        LockEntry entry = node.entry();
        if (change.kind() == Change.Kind.PACKAGE_MANAGER) {
            details.add(NoticeKind.PACKAGE_MANAGER.of());
        }
        if (change.kind() == Change.Kind.BYTES) {
            declare(DeclaredCaptures.ofOldDigest(change), DeclaredCaptures.ofNewDigest(change));
            details.add(NoticeKind.SAME_VERSION_OTHER_DIGEST.of());
        }
        return switch (entry.origin()) {
            case PROJECT -> skipped(SkipReason.PROJECT_DIRECTORY, NoticeKind.PROJECT_DIRECTORY.of());
            case EXTERNAL -> fromElsewhere(entry);
            case REGISTRY -> fromRegistry();
        };
    }

    private PackageChange.Builder fromElsewhere(LockEntry entry) {
        LockNode before = change.before();
        declare(before == null ? null : DeclaredCaptures.ofNothing(before.entry()), DeclaredCaptures.ofSource(entry));
        details.addAll(DeclaredCaptures.describeSource(entry));
        return skipped(SkipReason.NOT_FROM_REGISTRY);
    }

    private PackageChange.@Nullable Builder fromRegistry() {
        boolean ownCodeChanged = change.hasNewBytes();
        if (!node.entry().patch().isEmpty()) {
            details.add(NoticeKind.PATCHED.of());
        } else if (change.kind() == Change.Kind.PATCH) {
            details.add(NoticeKind.NO_LONGER_PATCHED.of());
        }
        PackageChange.Builder idle = change.kind() == Change.Kind.PATCH ? skipped(SkipReason.PROJECT_PATCH) : null;
        Optional<Notice> absence = context.unobservable().absence(node);
        if (absence.isPresent() && absence.get().is(NoticeKind.DEPENDENCY_GONE)) {
            return skipped(SkipReason.KNOWN_UNOBSERVABLE, absence.get());
        }
        Optional<Platforms> elsewhere = context.head().otherPlatforms(node);
        if (elsewhere.isPresent() && !context.head().mayRunScriptOnAnyPlatform(node)) {
            if (!ownCodeChanged) {
                return idle;
            }
            details.add(NoticeKind.OTHER_PLATFORM.of(elsewhere.get().describe()));
            if (hasScriptToPoseFor()) {
                details.add(NoticeKind.POSED_AS_OTHER_PLATFORM.of());
                return admitAndObserve(context.phases(), true);
            }
            if (context.scheduler().generation() != ReviewGeneration.LOCKFILE_ONLY) {
                compareTarballs();
                details.add(NoticeKind.ONLY_MANIFEST_COMPARED.of());
            }
            return skipped(SkipReason.OTHER_PLATFORM);
        }
        TarballFacts facts = context.scheduler().facts(node);
        List<Phase> phases = context.phases().stream()
                .filter(phase -> PhaseDefinition.of(phase).appliesTo(facts.hasScript(), ownCodeChanged))
                .filter(phase -> !PhaseDefinition.exercisesCode(phase)
                        || !isCurrent()
                        || !context.furtherCopies().contains(change))
                .toList();
        if (!ownCodeChanged && (phases.isEmpty() || hasSameTree())) {
            return idle;
        }
        return admitAndObserve(phases, ownCodeChanged);
    }

    /** Only the exercise phase can pose as another system. A platform package without a script is a binary that cannot run here. */
    private boolean hasScriptToPoseFor() {
        return context.policy().mode() != Mode.STATIC
                && context.phases().stream().anyMatch(PhaseDefinition::exercisesCode)
                && context.scheduler().facts(node).hasScript();
    }

    private PackageChange.Builder admitAndObserve(List<Phase> phases, boolean ownCodeChanged) {
        try {
            admit(change);
            if (!phases.isEmpty() && context.policy().mode() != Mode.STATIC) {
                return observe(phases, ownCodeChanged);
            }
        } catch (RuntimeException e) {
            String cause = Scheduler.cause(e);
            compareTarballs();
            return failed(Scheduler.reason(e), NoticeKind.TEXT.of(cause));
        }
        compareTarballs();
        phases.stream().filter(PhaseDefinition::exercisesCode).forEach(this::compareFiles);
        return phases.isEmpty()
                ? change.row(ChangeStatus.NO_SCRIPT)
                : skipped(SkipReason.STATIC_MODE, NoticeKind.STATIC_MODE.of());
    }

    /** Blocked rules judge a package against its own old version. One that did not change has nothing new. */
    private void admit(Change other) {
        if (other.kind() == Change.Kind.BYTES) {
            context.engine().admit(DeclaredCaptures.ofNewDigest(other), DeclaredCaptures.ofOldDigest(other));
        }
        Capture baseline = context.policy().blockedRules().isEmpty()
                ? null
                : ofBaseline(other, details, this::tarball).orElse(null);
        context.engine().admit(tarball(other.after()), baseline);
    }

    private Capture tarball(LockNode of) {
        return DeclaredCaptures.ofTarball(of.entry(), context.scheduler().facts(of));
    }

    /** Dependencies that differ only in what is left out here leave nothing to compare. */
    private boolean hasSameTree() {
        LockedTree tree = context.head().of(node).locked();
        return ofBaseline(before -> context.base().of(before).locked())
                .filter(old ->
                        old.packages().equals(tree.packages()) && old.gaps().equals(tree.gaps()))
                .isPresent();
    }

    private PackageChange.Builder observe(List<Phase> phases, boolean ownCodeChanged) {
        if (!ownCodeChanged) {
            details.add(NoticeKind.DEPENDENCIES_CHANGED.of());
        }
        PackageTrees.Tree tree = context.head().of(node);
        admitAll(tree);
        OwnFindings ownFindings = new OwnFindings(context.comparer(), context.head(), context.scheduler());
        PackageChange.Builder otherwise = null;
        for (Phase phase : phases) {
            Comparison comparison = compare(tree, phase);
            comparisons.add(ownFindings.narrow(comparison, node, observedNodes));
            Profile candidate = comparison.candidate();
            if (candidate.capture().lacksEntryPoint()) {
                details.add(NoticeKind.NO_ENTRY_POINT.of());
                otherwise = phases.size() == 1 ? skipped(SkipReason.NO_ENTRY_POINT) : otherwise;
            }
            if (!comparison.isComplete()) {
                Profile cut = candidate.isComplete() ? comparison.baseline().orElseThrow() : candidate;
                String detail = cut.capture().outcomeDetail();
                List<Notice> causes = detail.isEmpty() ? cut.coverage().gaps() : List.of(NoticeKind.TEXT.of(detail));
                otherwise = failed(
                        comparison.failureReason().orElseThrow(),
                        NoticeKind.OBSERVATION_INCOMPLETE.of(cut.subject().version(), causes));
            }
        }
        return otherwise != null ? otherwise : change.row(ChangeStatus.OBSERVED).cached(cached);
    }

    private void admitAll(PackageTrees.Tree tree) {
        tree.nodes().stream()
                .filter(observedNodes::add)
                .map(context.changes()::get)
                .filter(Objects::nonNull)
                .forEach(this::admit);
    }

    private Comparison compare(PackageTrees.Tree tree, Phase phase) {
        PhaseDefinition definition = PhaseDefinition.of(phase);
        OtherVersion earlier = definition.comparesCode() ? earlierVersion() : null;
        boolean hasOld = definition.comparesCode()
                ? earlier != null && earlier.role() == Exercise.Role.NEW
                : change.before() != null;
        // The two versions may be observed at once, so the old one's results are collected apart.
        List<Observed> ofOld = new ArrayList<>();
        Set<Notice> aboutOld = new LinkedHashSet<>();
        PairObservation.OldVersion oldVersion = (role, origins) -> {
            if (role == Exercise.Role.OLD && !isCurrent()) {
                return Optional.empty();
            }
            OtherVersion later =
                    earlier == null ? null : new OtherVersion(node.entry().locked(), role, origins);
            Optional<Observed> old = ofBaseline(change, aboutOld, before -> observeBaseline(before, phase, later));
            old.ifPresent(ofOld::add);
            return old;
        };
        PairObservation pair = PairObservation.of(
                definition,
                () -> observeCandidate(tree, phase, earlier),
                hasOld ? oldVersion : null,
                // Earlier releases kept all of the old version, and nothing less.
                !isCurrent(),
                context.comparer());
        details.addAll(aboutOld);
        ofOld.removeIf(old -> old.profile().capture().steps().isEmpty());
        cached &= pair.candidate().cached() && ofOld.stream().allMatch(Observed::cached);
        observations.add(pair);
        return pair.comparison();
    }

    private boolean isCurrent() {
        return context.scheduler().generation() == ReviewGeneration.CURRENT;
    }

    private Observed observeCandidate(PackageTrees.Tree tree, Phase phase, @Nullable OtherVersion otherVersion) {
        UndeclaredDependencies run = UndeclaredDependencies.of(node, context.head(), tree, wider -> {
            admitAll(wider);
            return context.scheduler().observe(wider.locked(), phase, otherVersion);
        });
        if (!run.supplied().isEmpty()) {
            details.add(NoticeKind.GIVEN_UNDECLARED.of(run.supplied().values()));
        }
        return run.observed();
    }

    /** Returns what the new version's code is compared with, or null for a package that is new to the project. */
    private @Nullable OtherVersion earlierVersion() {
        LockNode before = change.before();
        if (before == null) {
            return null;
        }
        if (ofBaseline(context.scheduler()::facts).isPresent()) {
            return new OtherVersion(before.entry().locked(), Exercise.Role.NEW, null);
        }
        // The rules allow a new package more than an update, and unpublishing the old version must not earn that.
        return isCurrent() ? new OtherVersion(before.entry().locked(), Exercise.Role.NEW_WITHOUT_OLD, null) : null;
    }

    /** Static mode can still say which files changed. */
    private void compareFiles(Phase phase) {
        OtherVersion earlier = earlierVersion();
        if (earlier != null && earlier.role() == Exercise.Role.NEW) {
            Observed listed =
                    context.scheduler().observe(context.head().alone(node).locked(), phase, earlier);
            Comparison files = context.comparer().compare(null, listed.stored());
            comparisons.add(
                    FindingEdits.keep(files, finding -> CodeBehaviors.isFromCodeDiff(finding.behavior())).toBuilder()
                            .limitations(List.of())
                            .baselineSkipped(true)
                            .build());
        }
    }

    private Observed observeBaseline(LockNode before, Phase phase, @Nullable OtherVersion otherVersion) {
        boolean runs = PhaseDefinition.of(phase)
                .appliesTo(context.scheduler().facts(before).hasScript(), true);
        PackageTrees.Tree tree =
                runs ? context.base().of(before) : context.base().alone(before);
        return UndeclaredDependencies.of(
                        before,
                        context.base(),
                        tree,
                        wider -> context.scheduler().observe(wider.locked(), phase, otherVersion))
                .observed();
    }

    /** The old tarball is fetched only when the new one declares something that might be new. */
    private void compareTarballs() {
        Capture candidate = tarball(node);
        if (!compareDeclared(null, candidate).added().isEmpty()) {
            declare(ofBaseline(this::tarball).orElse(null), candidate);
        }
    }

    private void declare(@Nullable Capture baseline, Capture candidate) {
        Comparison comparison = compareDeclared(baseline, candidate);
        if (!comparison.added().isEmpty()) {
            comparisons.add(comparison);
        }
    }

    private Comparison compareDeclared(@Nullable Capture baseline, Capture candidate) {
        return context.comparer()
                .compareProfiles(baseline == null ? null : Engine.inspect(baseline), Engine.inspect(candidate));
    }

    private <T> Optional<T> ofBaseline(Function<LockNode, T> question) {
        return ofBaseline(change, details, question);
    }

    /** Asks about the old version, and notes in the details if that fails. Doing without it reports more, never less. */
    private static <T> Optional<T> ofBaseline(Change of, Set<Notice> details, Function<LockNode, T> question) {
        LockNode before = of.before();
        if (before == null || !before.entry().isFromRegistry()) {
            return Optional.empty();
        }
        try {
            return Optional.of(question.apply(before));
        } catch (RuntimeException e) {
            details.add(NoticeKind.OLD_VERSION_UNAVAILABLE.of(before, Scheduler.cause(e)));
            return Optional.empty();
        }
    }
}
