package dev.behaviorlock.npm.review;

import dev.behaviorlock.api.NoticeKind;
import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.profile.Provenance;
import dev.behaviorlock.api.report.ChangeStatus;
import dev.behaviorlock.api.report.Comparison;
import dev.behaviorlock.api.report.Finding;
import dev.behaviorlock.api.report.PackageChange;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.api.report.SkipReason;
import dev.behaviorlock.api.report.SourceLocation;
import dev.behaviorlock.common.concurrent.Futures;
import dev.behaviorlock.engine.Policy;
import dev.behaviorlock.engine.ProgressEvent;
import dev.behaviorlock.engine.ProgressListener;
import dev.behaviorlock.engine.policy.ProfileComparer;
import dev.behaviorlock.engine.run.Engine;
import dev.behaviorlock.npm.lockfile.EditedLines;
import dev.behaviorlock.npm.lockfile.LockEntry;
import dev.behaviorlock.npm.lockfile.LockNode;
import dev.behaviorlock.npm.lockfile.Lockfile;
import dev.behaviorlock.npm.observe.PackageSession;
import dev.behaviorlock.npm.tree.Versions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Observes what changed between two lockfiles, and accounts for every changed package. */
final class LockfileReview {
    /** When copies of one version fare differently, the later of these stands for it. */
    private static final List<ChangeStatus> PRECEDENCE =
            List.of(ChangeStatus.SKIPPED, ChangeStatus.NO_SCRIPT, ChangeStatus.OBSERVED, ChangeStatus.FAILED);

    private static final Comparator<PackageOutcome> ORDER = Comparator.comparing(
                    (PackageOutcome account) -> account.change().after().entry().name())
            .thenComparing(account -> account.change().after().entry().version(), Versions::compare);

    private final PackageSession session;
    private final Policy policy;
    private final Observer observer;
    private final Engine engine;
    private final ProfileComparer comparer;
    private final ProgressListener listener;

    private final Deadline deadline;

    LockfileReview(PackageSession session, Observer observer, Deadline deadline) {
        this.session = session;
        this.deadline = deadline;
        this.policy = session.settings().policy();
        this.observer = observer;
        this.engine = session.engine();
        this.comparer = session.comparer();
        this.listener = session.settings().listener();
    }

    Report of(Lockfile writtenBase, Lockfile writtenHead) {
        InstallPlatform host = observer.host();
        try (Scheduler scheduler = new Scheduler(observer, deadline)) {
            LockfileCompletion sides = LockfileCompletion.of(writtenBase, writtenHead, scheduler);
            Lockfile base = sides.base();
            Lockfile head = sides.head();
            ChangeFinder differences = new ChangeFinder(base, head, host, scheduler);
            List<Change> changes = differences.find();
            changes.stream().map(Change::after).filter(differences::isFetched).forEach(scheduler::prefetch);
            long dependents = changes.stream()
                    .filter(change -> change.kind() == Change.Kind.DEPENDENCIES)
                    .count();
            listener.progress(
                    base.nodes().isEmpty()
                            ? "inspecting all " + head.nodes().size() + " packages"
                            : (changes.size() - dependents) + " of "
                                    + head.nodes().size() + " packages are new or changed, and " + dependents
                                    + " more depend on them");
            KnownUnobservable unobservable = new KnownUnobservable(policy, scheduler);
            PackageReview.Context context = new PackageReview.Context(
                    policy,
                    engine,
                    comparer,
                    scheduler,
                    unobservable,
                    new PackageTrees(base, host, scheduler, unobservable),
                    new PackageTrees(head, host, scheduler, unobservable),
                    changes.stream().collect(Collectors.toMap(Change::after, change -> change)));
            List<Change> ordered = ReviewOrder.order(
                    changes,
                    node -> differences.isFetched(node) && scheduler.hasScript(node),

                    // Within a time budget, one large package could take the place of many small ones.
                    node -> deadline.hasBudget() || !differences.isFetched(node)
                            ? 0
                            : session.source().packedBytes(node.entry().locked()));
            scheduler.prioritize(ordered);
            List<PackageOutcome> accounts = new ArrayList<>(inquire(context, ordered));
            LockfileAudit.of(session, sides, changes, host, scheduler).stream()
                    .map(unobservable::excuse)
                    .forEach(accounts::add);
            EditedLines lines = new EditedLines(base, head);
            return Report.builder()
                    .comparisons(comparisons(accounts, lines))
                    .packages(packages(accounts, differences.removed(changes), lines))
                    .notes(Stream.concat(sides.notes().stream(), LockfileAudit.openPairings(head, accounts).stream())
                            .toList())
                    .build();
        }
    }

    private List<PackageOutcome> inquire(PackageReview.Context context, List<Change> changes) {
        AtomicInteger done = new AtomicInteger();
        List<Future<PackageOutcome>> pending = new ArrayList<>();
        for (Change change : changes) {
            pending.add(context.scheduler().submit(() -> {
                PackageOutcome account = context.unobservable().excuse(PackageReview.of(context, change));
                LockEntry entry = change.after().entry();
                listener.event(ProgressEvent.builder(ProgressEvent.Kind.ADVANCED)
                        .about(entry.name(), version(entry))
                        .count(done.incrementAndGet(), changes.size())
                        .build());
                return account;
            }));
        }
        return pending.stream().map(Futures::await).sorted(ORDER).toList();
    }

    /** Gives each finding its owner's line, and drops its repeats in other copies, trees and phases. */
    private static List<Comparison> comparisons(List<PackageOutcome> accounts, EditedLines lines) {
        Set<List<Object>> added = new HashSet<>();
        Set<List<Object>> unchanged = new HashSet<>();
        List<Comparison> comparisons = new ArrayList<>();
        for (PackageOutcome account : accounts) {
            SourceLocation location = lines.of(account.change().after());
            for (Comparison comparison : account.comparisons()) {
                Comparison located = comparison.toBuilder()
                        .added(distinct(comparison.added(), added, location))
                        .unchanged(distinct(comparison.unchanged(), unchanged, location))
                        .build();
                if (!located.added().isEmpty()
                        || located.receipt().isPresent()
                        || comparison.candidate().capture().provenance() != Provenance.STATIC) {
                    comparisons.add(located);
                }
            }
        }
        return comparisons;
    }

    private static List<Finding> distinct(List<Finding> findings, Set<List<Object>> seen, SourceLocation location) {
        return findings.stream()
                .filter(finding -> seen.add(identity(finding)))
                .map(finding -> finding.toBuilder().location(location).build())
                .toList();
    }

    /** At the highest levels, the unfolded targets and the programs are part of what was found. */
    private static List<Object> identity(Finding finding) {
        Behavior behavior = finding.behavior();
        if (OwnFindings.isDeclared(finding)) {
            return List.of(behavior.id(), finding.ruleId());
        }
        Set<List<String>> occurrences = behavior.occurrences().stream()
                .filter(occurrence -> finding.reviewLevel().reaches(ReviewLevel.HIGH))
                .map(occurrence -> List.of(occurrence.target(), occurrence.program()))
                .collect(Collectors.toSet());
        return List.of(
                behavior.id(), finding.ruleId(), finding.phase(), finding.waiver(), behavior.decoys(), occurrences);
    }

    private static List<PackageChange> packages(
            List<PackageOutcome> accounts, List<LockNode> removed, EditedLines lines) {
        Map<List<String>, PackageChange> rows = new LinkedHashMap<>();
        for (PackageOutcome account : accounts) {
            ChangeStatus status = account.status();
            if (status != null) {
                LockNode before = account.change().before();
                LockEntry entry = account.change().after().entry();
                PackageChange row = PackageChange.builder()
                        .name(entry.name())
                        .from(before == null ? null : version(before.entry()))
                        .to(version(entry))
                        .status(status)
                        .skipReason(account.skipReason())
                        .failureReason(account.failureReason())
                        .details(account.details())
                        .cached(account.cached())
                        .location(lines.of(account.change().after()))
                        .build();
                String source = entry.origin() == LockEntry.Origin.EXTERNAL ? entry.address() : "";
                rows.merge(List.of(entry.id(), source), row, LockfileReview::merge);
            }
        }
        List<PackageChange> packages = new ArrayList<>(rows.values());
        for (LockNode node : removed) {
            packages.add(PackageChange.builder()
                    .name(node.entry().name())
                    .from(version(node.entry()))
                    .status(ChangeStatus.SKIPPED)
                    .skipReason(SkipReason.REMOVED)
                    .details(List.of(NoticeKind.NO_LONGER_INSTALLED.of()))
                    .build());
        }
        packages.sort(Comparator.comparing(PackageChange::name));
        return packages;
    }

    private static PackageChange merge(PackageChange first, PackageChange second) {
        int order = PRECEDENCE.indexOf(second.status()) - PRECEDENCE.indexOf(first.status());
        return order > 0 || (order == 0 && first.cached() && !second.cached()) ? second : first;
    }

    private static String version(LockEntry entry) {
        return entry.version().isEmpty() ? entry.address() : entry.version();
    }
}
