package dev.behaviorlock.npm.review;

import dev.behaviorlock.api.BehaviorLockException;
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
import dev.behaviorlock.api.report.SkipReason;
import dev.behaviorlock.common.concurrent.Futures;
import dev.behaviorlock.engine.Mode;
import dev.behaviorlock.engine.Policy;
import dev.behaviorlock.engine.policy.ProfileComparer;
import dev.behaviorlock.engine.run.Engine;
import dev.behaviorlock.engine.run.Observed;
import dev.behaviorlock.npm.exercise.Exercise;
import dev.behaviorlock.npm.lockfile.LockEntry;
import dev.behaviorlock.npm.lockfile.LockNode;
import dev.behaviorlock.npm.observe.Comparisons;
import dev.behaviorlock.npm.tree.LockedTree;
import dev.behaviorlock.npm.tree.Platforms;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds out about one change. A failure ends up in its account, with whatever had been found by then. */
final class PackageReview {
    /** What the changes of one review share. */
    record Context(
            Policy policy,
            Engine engine,
            ProfileComparer comparer,
            Scheduler scheduler,
            KnownUnobservable unobservable,
            PackageTrees base,
            PackageTrees head,
            Map<LockNode, Change> changes) {}

    private final Context context;
    private final Change change;
    private final LockNode node;
    private final List<Comparison> comparisons = new ArrayList<>();
    private final Set<Notice> details = new LinkedHashSet<>();
    private final Set<LockNode> observedNodes = new LinkedHashSet<>();
    private boolean cached = true;
    private @Nullable SkipReason skipReason;
    private @Nullable FailureReason failureReason;

    private PackageReview(Context context, Change change) {
        this.context = context;
        this.change = change;
        this.node = change.after();
    }

    static PackageOutcome of(Context context, Change change) {
        PackageReview review = new PackageReview(context, change);
        ChangeStatus status;
        try {
            status = review.run();
        } catch (RuntimeException e) {
            status = Deadline.isFailure(e)
                    ? review.failed(FailureReason.OUT_OF_TIME, NoticeKind.TEXT.of(String.valueOf(e.getMessage())))
                    : review.failed(Scheduler.reason(e), NoticeKind.TEXT.of(Scheduler.cause(e)));
        }
        boolean cached = status == ChangeStatus.OBSERVED && review.cached;
        SkipReason skipReason = status == ChangeStatus.SKIPPED ? review.skipReason : null;
        return new PackageOutcome(
                change,
                status,
                skipReason,
                status == ChangeStatus.FAILED ? review.failureReason : null,
                List.copyOf(review.details),
                cached,
                review.comparisons);
    }

    private ChangeStatus because(ChangeStatus status, Notice detail) {
        details.add(detail);
        return status;
    }

    private ChangeStatus failed(FailureReason reason, Notice detail) {
        failureReason = reason;
        return because(ChangeStatus.FAILED, detail);
    }

    private ChangeStatus skipped(SkipReason reason) {
        skipReason = reason;
        return ChangeStatus.SKIPPED;
    }

    private @Nullable ChangeStatus run() {
        LockEntry entry = node.entry();
        if (change.kind() == Change.Kind.BYTES) {
            declare(DeclaredCaptures.ofOldDigest(change), DeclaredCaptures.ofNewDigest(change));
            details.add(NoticeKind.SAME_VERSION_OTHER_DIGEST.of());
        }
        return switch (entry.origin()) {
            case PROJECT -> because(skipped(SkipReason.PROJECT_DIRECTORY), NoticeKind.PROJECT_DIRECTORY.of());
            case EXTERNAL -> fromElsewhere(entry);
            case REGISTRY -> fromRegistry();
        };
    }

    private ChangeStatus fromElsewhere(LockEntry entry) {
        LockNode before = change.before();
        declare(before == null ? null : DeclaredCaptures.ofNothing(before.entry()), DeclaredCaptures.ofSource(entry));
        details.addAll(DeclaredCaptures.describeSource(entry));
        return skipped(SkipReason.NOT_FROM_REGISTRY);
    }

    private @Nullable ChangeStatus fromRegistry() {
        boolean itself = change.kind() == Change.Kind.VERSION || change.kind() == Change.Kind.BYTES;
        if (!node.entry().patch().isEmpty()) {
            details.add(NoticeKind.PATCHED.of());
        } else if (change.kind() == Change.Kind.PATCH) {
            details.add(NoticeKind.NO_LONGER_PATCHED.of());
        }
        ChangeStatus idle = change.kind() == Change.Kind.PATCH ? skipped(SkipReason.PROJECT_PATCH) : null;
        Optional<Platforms> elsewhere = context.head().otherPlatforms(node);
        if (elsewhere.isPresent()) {
            if (!itself) {
                return idle;
            }
            details.add(NoticeKind.OTHER_PLATFORM.of(elsewhere.get().describe()));
            if (hasScriptToPoseFor()) {
                details.add(NoticeKind.POSED_AS_OTHER_PLATFORM.of());
                return admitAndObserve(context.policy().phases(), true);
            }
            if (context.scheduler().readsEveryTarball()) {
                compareTarballs();
                details.add(NoticeKind.ONLY_MANIFEST_COMPARED.of());
            }
            return skipped(SkipReason.OTHER_PLATFORM);
        }
        TarballFacts facts = context.scheduler().facts(node);
        List<Phase> phases = context.policy().phases().stream()
                .filter(phase -> PhaseDefinition.of(phase).appliesTo(facts.hasScript(), itself))
                .toList();
        if (!itself && (phases.isEmpty() || hasSameTree())) {
            return idle;
        }
        return admitAndObserve(phases, itself);
    }

    /** Only the exercise phase can pose as another system. A platform package without a script is a binary that cannot run here. */
    private boolean hasScriptToPoseFor() {
        return context.policy().mode() != Mode.STATIC
                && context.policy().phases().stream()
                        .anyMatch(phase -> PhaseDefinition.of(phase).comparesCode())
                && context.scheduler().facts(node).hasScript();
    }

    private ChangeStatus admitAndObserve(List<Phase> phases, boolean itself) {
        try {
            admit(change);
            if (!phases.isEmpty() && context.policy().mode() != Mode.STATIC) {
                return observe(phases, itself);
            }
        } catch (RuntimeException e) {
            String cause = Scheduler.cause(e);
            compareTarballs();
            return failed(Scheduler.reason(e), NoticeKind.TEXT.of(cause));
        }
        compareTarballs();
        phases.stream()
                .filter(phase -> PhaseDefinition.of(phase).comparesCode())
                .forEach(this::compareFiles);
        return phases.isEmpty()
                ? ChangeStatus.NO_SCRIPT
                : because(skipped(SkipReason.STATIC_MODE), NoticeKind.STATIC_MODE.of());
    }

    /** Blocked rules judge a package against its own old version. One that did not change has nothing new. */
    private void admit(Change other) {
        if (other.kind() == Change.Kind.BYTES) {
            context.engine().admit(DeclaredCaptures.ofNewDigest(other), DeclaredCaptures.ofOldDigest(other));
        }
        Capture baseline = context.policy().blockedRules().isEmpty()
                ? null
                : ofBaseline(other, this::tarball).orElse(null);
        context.engine().admit(tarball(other.after()), baseline);
    }

    private Capture tarball(LockNode of) {
        return DeclaredCaptures.ofTarball(of.entry(), context.scheduler().facts(of));
    }

    /** Dependencies that differ only in what is left out here leave nothing to compare. */
    private boolean hasSameTree() {
        LockedTree tree = context.head().of(node).tree();
        return ofBaseline(before -> context.base().of(before).tree())
                .filter(tree::equals)
                .isPresent();
    }

    private ChangeStatus observe(List<Phase> phases, boolean itself) {
        if (!itself) {
            details.add(NoticeKind.DEPENDENCIES_CHANGED.of());
        }
        PackageTrees.Closure closure = context.head().of(node);
        admitAll(closure);
        OwnFindings attribution = new OwnFindings(context.comparer(), context.head(), context.scheduler());
        ChangeStatus status = ChangeStatus.OBSERVED;
        for (Phase phase : phases) {
            Comparison comparison = PhaseDefinition.of(phase).comparesCode()
                    ? compareExercised(closure, phase)
                    : compareAtOnce(closure, phase);
            comparisons.add(attribution.narrow(comparison, node, observedNodes));
            Profile candidate = comparison.candidate();
            if (candidate.capture().lacksEntryPoint()) {
                details.add(NoticeKind.NO_ENTRY_POINT.of());
                status = phases.size() == 1 ? skipped(SkipReason.NO_ENTRY_POINT) : status;
            }
            if (!comparison.isComplete()) {
                Profile cut = candidate.isComplete() ? comparison.baseline().orElseThrow() : candidate;
                String detail = cut.capture().outcomeDetail();
                List<Notice> causes = detail.isEmpty() ? cut.coverage().gaps() : List.of(NoticeKind.TEXT.of(detail));
                status = failed(
                        FailureReason.INCOMPLETE_RUN,
                        NoticeKind.OBSERVATION_INCOMPLETE.of(cut.subject().version(), causes));
            }
        }
        return status;
    }

    private void admitAll(PackageTrees.Closure closure) {
        closure.nodes().stream()
                .filter(observedNodes::add)
                .map(context.changes()::get)
                .filter(Objects::nonNull)
                .forEach(this::admit);
    }

    private Comparison compareAtOnce(PackageTrees.Closure closure, Phase phase) {
        var unused = context.scheduler().observe(closure.tree(), phase);
        Optional<Observed> baseline = ofBaseline(before -> observeBaseline(before, phase, null));
        return compare(baseline, observeCandidate(closure, phase, null));
    }

    private Observed observeCandidate(PackageTrees.Closure closure, Phase phase, @Nullable OtherVersion counterpart) {
        UndeclaredDependencies run = UndeclaredDependencies.of(node, context.head(), closure, wider -> {
            admitAll(wider);
            return Futures.await(context.scheduler().observe(wider.tree(), phase, counterpart));
        });
        if (!run.supplied().isEmpty()) {
            details.add(NoticeKind.GIVEN_UNDECLARED.of(run.supplied().values()));
        }
        return run.observed();
    }

    /** The new version goes first, since what it does decides whether the old one is needed. */
    private Comparison compareExercised(PackageTrees.Closure closure, Phase phase) {
        OtherVersion earlier = earlierVersion();
        Observed candidate = observeCandidate(closure, phase, earlier);
        if (earlier == null) {
            return compare(Optional.empty(), candidate);
        }
        Function<Exercise.Role, Optional<Observed>> oldVersion = role -> {
            Optional<Observed> old = ofBaseline(before ->
                    observeBaseline(before, phase, new OtherVersion(node.entry().locked(), role)));
            cached &= old.map(PackageReview::ranNothingAgain).orElse(true);
            return old;
        };
        cached &= candidate.cached();
        return context.scheduler().observesBothSides()
                ? compare(oldVersion.apply(Exercise.Role.ALL_OF_OLD), candidate)
                : Comparisons.inStages(context.comparer(), candidate, oldVersion);
    }

    /** Returns null when there is none, or its tarball cannot be had. */
    private @Nullable OtherVersion earlierVersion() {
        return ofBaseline(before -> {
                    context.scheduler().facts(before);
                    return new OtherVersion(before.entry().locked(), Exercise.Role.NEW);
                })
                .orElse(null);
    }

    private Comparison compare(Optional<Observed> baseline, Observed candidate) {
        cached &= candidate.cached()
                && baseline.map(PackageReview::ranNothingAgain).orElse(true);
        return candidate.against(baseline.orElse(null), context.comparer());
    }

    /** Static mode can still say which files changed. */
    private void compareFiles(Phase phase) {
        OtherVersion earlier = earlierVersion();
        if (earlier != null) {
            Observed listed = Futures.await(
                    context.scheduler().observe(context.head().alone(node).tree(), phase, earlier));
            Comparison files = context.comparer().compare(null, listed.stored());
            comparisons.add(files.toBuilder()
                    .added(files.added().stream()
                            .filter(finding -> CodeBehaviors.isFromCodeDiff(finding.behavior()))
                            .toList())
                    .limitations(List.of())
                    .baselineSkipped(true)
                    .build());
        }
    }

    private static boolean ranNothingAgain(Observed observation) {
        return observation.cached() || observation.profile().capture().steps().isEmpty();
    }

    private Observed observeBaseline(LockNode before, Phase phase, @Nullable OtherVersion counterpart) {
        boolean runs = PhaseDefinition.of(phase)
                .appliesTo(context.scheduler().facts(before).hasScript(), true);
        PackageTrees.Closure closure =
                runs ? context.base().of(before) : context.base().alone(before);
        Observed observed = UndeclaredDependencies.of(
                        before,
                        context.base(),
                        closure,
                        wider -> Futures.await(context.scheduler().observe(wider.tree(), phase, counterpart)))
                .observed();
        if (!observed.profile().isComplete() && context.unobservable().lists(before)) {
            throw new BehaviorLockException(FailureReason.INCOMPLETE_RUN, "it is known to be unobservable");
        }
        return observed;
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
        return ofBaseline(change, question);
    }

    /** An old version may have been unpublished. Doing without it reports more, never less. */
    private <T> Optional<T> ofBaseline(Change of, Function<LockNode, T> question) {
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
