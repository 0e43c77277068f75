package dev.behaviorlock.npm.diff;

import dev.behaviorlock.api.FailureReason;
import dev.behaviorlock.api.Notice;
import dev.behaviorlock.api.NoticeKind;
import dev.behaviorlock.api.phase.PhaseDefinition;
import dev.behaviorlock.api.profile.Capture;
import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.api.report.ChangeStatus;
import dev.behaviorlock.api.report.Comparison;
import dev.behaviorlock.api.report.PackageChange;
import dev.behaviorlock.api.report.Publication;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.common.concurrent.Parallel;
import dev.behaviorlock.common.files.LocalPaths;
import dev.behaviorlock.engine.Mode;
import dev.behaviorlock.engine.Policy;
import dev.behaviorlock.engine.ProgressEvent;
import dev.behaviorlock.engine.run.Deadline;
import dev.behaviorlock.engine.run.Observed;
import dev.behaviorlock.npm.exercise.Exercise;
import dev.behaviorlock.npm.install.InstalledTree;
import dev.behaviorlock.npm.install.Origin;
import dev.behaviorlock.npm.install.PackageRequest;
import dev.behaviorlock.npm.install.TreePackage;
import dev.behaviorlock.npm.observe.PackageSession;
import dev.behaviorlock.npm.observe.PairObservation;
import dev.behaviorlock.npm.plan.TreeWorkload;
import dev.behaviorlock.npm.review.DependencyReview;
import dev.behaviorlock.npm.review.PendingPublications;
import dev.behaviorlock.npm.review.PublicationFindings;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Observes two versions phase by phase, then the dependencies that changed. Without an old version, all counts as added. */
public final class PairDiff implements AutoCloseable {
    private final PackageSession session;
    private final Policy policy;
    private final Deadline deadline;
    private final @Nullable InstalledTree older;
    private final InstalledTree newer;
    private final @Nullable Path keep;
    private final Queue<Observed> observed = new ConcurrentLinkedQueue<>();
    private volatile boolean cutShort;

    private PairDiff(PackageSession session, @Nullable InstalledTree older, InstalledTree newer, @Nullable Path keep) {
        this.session = session;
        this.policy = session.settings().policy();
        this.deadline = session.engine().deadline();
        this.older = older;
        this.newer = newer;
        this.keep = keep;
    }

    /** Returns the report, and leaves the profiles in a directory if one is given. */
    public static Report run(
            PackageSession session, @Nullable PackageRequest older, PackageRequest newer, @Nullable Path keep) {
        if (keep != null) {
            PairObservation.createDirectory(LocalPaths.require(keep));
        }
        Deadline deadline = session.engine().deadline();
        List<PackageRequest> wanted = older == null ? List.of(newer) : List.of(newer, older);
        List<InstalledTree> trees = Deadline.unlessReached(() -> deadline.interrupting(() -> fetch(session, wanted)))
                .orElse(null);
        if (trees == null) {
            return notFetched(older, newer, deadline);
        }
        try (PairDiff diff = new PairDiff(session, older == null ? null : trees.get(1), trees.get(0), keep)) {
            return diff.report();
        }
    }

    private static List<InstalledTree> fetch(PackageSession session, List<PackageRequest> wanted) {
        Runnable fetched = session.settings().beginStage(ProgressEvent.FETCH, wanted.size());
        return Parallel.map(wanted, wanted.size(), request -> {
            InstalledTree tree = session.fetch(request);
            fetched.run();
            return tree;
        });
    }

    /** Returns the report of a call whose time ran out before it had the packages. A local one's version is then unknown. */
    static Report notFetched(@Nullable PackageRequest older, PackageRequest newer, Deadline deadline) {
        return Report.builder()
                .title(title(older == null ? null : older.label(), newer.label()))
                .addPackages(outOfTime(
                        newer instanceof PackageRequest.Published published ? published.name() : newer.label(),
                        older == null ? null : version(older),
                        version(newer),
                        deadline))
                .build();
    }

    private static String version(PackageRequest request) {
        return request instanceof PackageRequest.Published published ? published.version() : "?";
    }

    private static PackageChange outOfTime(String name, @Nullable String from, String to, Deadline deadline) {
        return PackageChange.builder()
                .name(name)
                .from(from)
                .to(to)
                .status(ChangeStatus.FAILED)
                .failureReason(FailureReason.OUT_OF_TIME)
                .addDetails(NoticeKind.TEXT.of(deadline.cause().orElseThrow()))
                .build();
    }

    private static Notice title(@Nullable Object older, Object newer) {
        return older == null ? NoticeKind.TITLE_PACKAGE.of(newer) : NoticeKind.TITLE_PAIR.of(older, newer);
    }

    private Report report() {
        Capture before = older == null ? null : TreeWorkload.declared(older);
        Capture after = TreeWorkload.declared(newer);
        // When one version is blocked there will be no report, so the other does not run either.
        session.engine().admit(after, before);
        if (before != null) {
            session.engine().admit(before, before);
        }
        Supplier<List<Publication>> publication =
                new PendingPublications(session.source().registry(), update(), deadline);
        Report report = Report.builder()
                .comparisons(policy.phases().stream()
                        .flatMap(phase -> inTime(() -> compare(phase)).stream())
                        .toList())
                .build();
        if (policy.mode() != Mode.STATIC && policy.phases().stream().anyMatch(PhaseDefinition::exercisesCode)) {
            report = DependencyReview.addTo(report, session, older, newer, keep);
        }
        report = PublicationFindings.addTo(report, publication.get(), session.comparer());
        if (cutShort) {
            String from = before == null ? null : before.subject().version();
            PackageChange row =
                    outOfTime(after.subject().name(), from, after.subject().version(), deadline);
            report = report.toBuilder().addPackages(row).build();
        }
        boolean comparisonsNameIt =
                report.packages().isEmpty() && !report.comparisons().stream().allMatch(Comparison::baselineSkipped);
        Notice title = title(before == null ? null : before.subject(), after.subject());
        return comparisonsNameIt ? report : report.toBuilder().title(title).build();
    }

    /** Returns nothing unless these are two versions of one package in a registry. */
    private List<Publication> update() {
        TreePackage now = newer.subjectPackage();
        return Stream.ofNullable(older)
                .map(InstalledTree::subjectPackage)
                .filter(old -> old.origin() == Origin.REGISTRY && now.origin() == Origin.REGISTRY)
                .filter(old -> old.name().equals(now.name()) && !old.version().equals(now.version()))
                .map(old -> Publication.unknown(now.name(), old.version(), now.version()))
                .toList();
    }

    private Comparison compare(Phase phase) {
        PhaseDefinition definition = PhaseDefinition.of(phase);
        InstalledTree old = older;
        boolean first = phase.equals(policy.phases().get(0));
        boolean isStatic = policy.mode() == Mode.STATIC;
        // Static mode has little else to show, so it lists the changed files in its first phase.
        boolean listsFiles =
                isStatic && first && old != null && policy.phases().stream().noneMatch(PhaseDefinition::exercisesCode);
        Exercise ofNew = session.exercise(newer, old, Exercise.Role.NEW, null);
        if (definition.comparesCode()) {
            Runnable compared = session.settings().beginStage(ProgressEvent.CODE_DIFF, 1);
            var unused = ofNew.listing();
            compared.run();
        }
        boolean sameVersion = old != null
                && old.subjectPackage().version().equals(newer.subjectPackage().version());
        PairObservation pair = PairObservation.of(
                definition,
                () -> observe(
                        listsFiles
                                ? new TreeWorkload(newer, definition, ofNew)
                                : TreeWorkload.of(newer, definition, ofNew)),
                old == null
                        ? null
                        : (role, origins) -> inTime(() ->
                                observe(TreeWorkload.of(old, definition, session.exercise(old, newer, role, origins)))),
                keep != null || sameVersion || isStatic,
                session.comparer());
        if (keep != null) {
            pair.keep(keep, first ? "" : "." + phase);
        }
        if (old == null || pair.baseline().isPresent() || pair.comparison().baselineSkipped()) {
            return pair.comparison();
        }
        return PairObservation.lacking(
                pair.comparison(),
                TreeWorkload.declared(old).subject(),
                session.engine().deadline().cause().orElseThrow());
    }

    /** Returns nothing for work that the deadline ended, and remembers that the report must say so. */
    private <T> Optional<T> inTime(Supplier<T> work) {
        Optional<T> result = Deadline.unlessReached(work);
        if (result.isEmpty()) {
            cutShort = true;
        }
        return result;
    }

    private Observed observe(TreeWorkload workload) {
        Observed side = session.observe(workload, older);
        observed.add(side);
        return side;
    }

    @Override
    public void close() {
        observed.forEach(side -> session.cache().release(side.profileFile()));
    }
}
