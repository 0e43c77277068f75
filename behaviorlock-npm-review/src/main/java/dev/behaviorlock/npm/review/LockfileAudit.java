package dev.behaviorlock.npm.review;

import dev.behaviorlock.api.FailureReason;
import dev.behaviorlock.api.Notice;
import dev.behaviorlock.api.NoticeKind;
import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.report.ChangeStatus;
import dev.behaviorlock.api.report.Comparison;
import dev.behaviorlock.api.report.PackageChange;
import dev.behaviorlock.api.report.SkipReason;
import dev.behaviorlock.npm.lockfile.LockEntry;
import dev.behaviorlock.npm.lockfile.LockNode;
import dev.behaviorlock.npm.lockfile.Lockfile;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Reports what else the head changed about an install, apart from which packages it has: settings, patches, unpinned
 * dependencies, and entries that disagree with their tarballs. It runs no package.
 */
record LockfileAudit(
        ReviewContext context, Scheduler scheduler, Lockfile base, Lockfile head, List<PackageOutcome> outcomes) {
    static List<PackageOutcome> of(ReviewContext context, Lockfile base, Lockfile head) {
        return new LockfileAudit(context, context.scheduler(), base, head, new ArrayList<>()).run();
    }

    private List<PackageOutcome> run() {
        UnmetCheck unmet = UnmetCheck.of(base, head, scheduler);
        unmet.missing()
                .forEach((node, names) -> fail(node, FailureReason.UNRESOLVABLE, NoticeKind.NEEDS_UNPINNED.of(names)));
        List<LockfileConcern> concerns = new ArrayList<>(unmet.concerns());
        concerns.addAll(ProjectCheck.of(base, head, context.session().config(), this::hasScript));
        if (scheduler.generation() != ReviewGeneration.LOCKFILE_ONLY) {
            concerns.addAll(againstTarballs());
        } else {
            // This review was kept by the first release, which did not read the files that other concerns depend on.
            concerns.removeIf(concern -> concern.effect() != LockfileConcern.Effect.RUN
                    && concern.effect() != LockfileConcern.Effect.UNKNOWN);
        }
        Set<List<Object>> seen = new HashSet<>();
        Map<LockNode, List<Behavior>> byOwner = new LinkedHashMap<>();
        for (LockfileConcern concern : concerns) {
            if (seen.add(concern.identity())) {
                byOwner.computeIfAbsent(concern.owner(), owner -> new ArrayList<>())
                        .add(concern.behavior());
            }
        }
        byOwner.forEach(this::judge);
        scheduler
                .lockfileCutShort()
                .ifPresent(
                        cause -> fail(LockNode.ofProject("", 1), FailureReason.OUT_OF_TIME, NoticeKind.TEXT.of(cause)));
        return outcomes.stream().map(context.unobservable()::excuse).toList();
    }

    /** A tarball that cannot be read is taken to have a script. */
    private boolean hasScript(LockNode node) {
        return scheduler.host().fetches(node)
                && scheduler.factsIfReadable(node).map(TarballFacts::hasScript).orElse(true);
    }

    private List<LockfileConcern> againstTarballs() {
        List<LockNode> unchecked = head.published().stream()
                .filter(node ->
                        hasNewBytes(node) || sameVersion(node).noneMatch(old -> EntryCheck.isCovered(node, old)))
                .toList();
        unchecked.forEach(scheduler::prefetch);
        EntryCheck ofHead = new EntryCheck(head, scheduler.host());
        EntryCheck ofBase = new EntryCheck(base, scheduler.host());
        List<LockfileConcern> concerns = new ArrayList<>();
        for (LockNode node : unchecked) {
            try {
                List<LockfileConcern> found = ofHead.of(node, scheduler.factsForLockfile(node));
                // A disagreement that the base had too is not new, unless the bytes changed: then it hides other code.
                if (!found.isEmpty() && !hasNewBytes(node)) {
                    sameVersion(node)
                            .forEach(old -> LockfileConcern.removeKnown(
                                    found, ofBase.of(old, scheduler.factsForLockfile(node))));
                }
                concerns.addAll(found);
            } catch (RuntimeException e) {
                String cause = Scheduler.cause(e);
                // A changed package has this failure in its own outcome.
                if (!hasNewBytes(node)) {
                    fail(node, Scheduler.reason(e), NoticeKind.TEXT.of(cause));
                }
            }
        }
        return concerns;
    }

    private boolean hasNewBytes(LockNode node) {
        Change change = context.changes().get(node);
        return change != null && change.hasNewBytes();
    }

    private Stream<LockNode> sameVersion(LockNode node) {
        return base.named(node.entry().name()).stream()
                .filter(old -> old.entry().isFromRegistry()
                        && old.entry().version().equals(node.entry().version()));
    }

    private void add(LockNode node, Function<Change, PackageChange.Builder> row, Notice detail, Comparison... found) {
        Change change = context.changes().getOrDefault(node, new Change(Change.Kind.DEPENDENCIES, node, node));
        outcomes.add(
                new PackageOutcome(change, row.apply(change).addDetails(detail).build(), List.of(found), List.of()));
    }

    private void fail(LockNode node, FailureReason reason, Notice detail) {
        add(node, change -> change.row(ChangeStatus.FAILED).failureReason(reason), detail);
    }

    private void judge(LockNode owner, List<Behavior> behaviors) {
        Comparison comparison =
                DeclaredCaptures.judge(DeclaredCaptures.ofNothing(owner.entry()), behaviors, context.comparer());
        Function<Change, PackageChange.Builder> row =
                change -> change.row(ChangeStatus.SKIPPED).skipReason(SkipReason.LOCKFILE_ENTRY);
        add(owner, row, NoticeKind.LOCKFILE_ENTRY_CHANGED.of(), comparison);
    }

    /** Says where an observed tree rests on a pairing that the lockfile leaves open. */
    static List<Notice> openPairings(Lockfile head, List<PackageOutcome> outcomes) {
        SortedSet<Notice> notes = new TreeSet<>();
        Set<LockEntry> observed = outcomes.stream()
                .filter(outcome -> outcome.row().status() == ChangeStatus.OBSERVED)
                .map(outcome -> outcome.change().after().entry())
                .collect(Collectors.toSet());
        List<LockNode> starts = head.nodes().stream()
                .filter(node -> observed.contains(node.entry()))
                .toList();
        for (LockNode node :
                LockNode.reachable(starts, each -> each.dependencies().values())) {
            node.alternatives().forEach((name, others) -> {
                String first = String.valueOf(node.dependencies().get(name));
                List<String> rest = others.stream()
                        .map(LockNode::toString)
                        .filter(id -> !id.equals(first))
                        .distinct()
                        .toList();
                if (!rest.isEmpty()) {
                    notes.add(NoticeKind.PAIRING_OPEN.of(node, first, rest));
                }
            });
        }
        return List.copyOf(notes);
    }
}
