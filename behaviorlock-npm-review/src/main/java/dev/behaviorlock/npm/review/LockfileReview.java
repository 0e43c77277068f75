package dev.behaviorlock.npm.review;

import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.api.report.Publication;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.SourceLocation;
import dev.behaviorlock.engine.run.Deadline;
import dev.behaviorlock.npm.lockfile.EditedLines;
import dev.behaviorlock.npm.lockfile.LockNode;
import dev.behaviorlock.npm.lockfile.Lockfile;
import dev.behaviorlock.npm.observe.PackageSession;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Finds what changed between two lockfiles, has each changed package reviewed, and makes the report. */
record LockfileReview(PackageSession session, Observer observer, Deadline deadline) {
    Report of(Lockfile writtenBase, Lockfile writtenHead, DeniedScripts denied) {
        try (Scheduler scheduler = new Scheduler(observer, deadline)) {
            LockfileCompletion sides = LockfileCompletion.of(writtenBase, writtenHead, scheduler);
            Lockfile base = sides.base();
            Lockfile head = sides.head();
            ChangeFinder finder = new ChangeFinder(base, head, scheduler);
            PackageManagerChanges managers = new PackageManagerChanges(base, head, scheduler);
            List<Change> changes = new ArrayList<>(finder.find());
            List<LockNode> removed = finder.removed(changes);
            if (observer.generation() == ReviewGeneration.CURRENT) {
                denied.addApproved(head, changes);
            }
            session.settings().listener().progress(announcement(base, head, changes));
            changes.addAll(managers.find());

            List<Phase> phases = session.settings().policy().phases();
            ReviewContext context = ReviewContext.of(session, phases, scheduler, base, head, changes);
            List<Change> ordered = order(changes, scheduler);
            Supplier<List<Publication>> publications = observer.publications(context.updates(changes), deadline);
            List<PackageOutcome> outcomes =
                    context.reviewAll(ordered, session.settings().listener());
            outcomes.replaceAll(denied::waive);
            outcomes.addAll(LockfileAudit.of(context, base, head));

            EditedLines lines = new EditedLines(base, head);
            Function<Change, SourceLocation> locate = change ->
                    change.kind() == Change.Kind.PACKAGE_MANAGER ? managers.location() : lines.of(change.after());
            OutcomeReport report = new OutcomeReport(outcomes, locate.andThen(Optional::of));
            Report observed = Report.builder()
                    .comparisons(report.comparisons(List.of()))
                    .packages(report.packages(context.head().paths(), removed))
                    .addAllNotes(sides.notes())
                    .addAllNotes(managers.notes())
                    .addAllNotes(LockfileAudit.openPairings(head, outcomes))
                    .build();
            return PublicationFindings.addTo(observed, publications.get(), session.comparer());
        }
    }

    private static String announcement(Lockfile base, Lockfile head, List<Change> changes) {
        int all = head.nodes().size();
        long dependents = changes.stream()
                .filter(change -> change.kind() == Change.Kind.DEPENDENCIES)
                .count();
        return base.nodes().isEmpty()
                ? "inspecting all " + all + " packages"
                : "%s of %s packages are new or changed, and %s more depend on them"
                        .formatted(changes.size() - dependents, all, dependents);
    }

    /** The order depends on the tarballs, so their downloads start here. */
    private List<Change> order(List<Change> changes, Scheduler scheduler) {
        Predicate<LockNode> fetched = scheduler.host()::fetches;
        changes.stream().map(Change::after).filter(fetched).forEach(scheduler::prefetch);
        return ReviewOrder.order(
                changes,
                fetched.and(scheduler::hasScript),
                // Within a time budget, one large package could take the place of many small ones.
                node -> deadline.hasBudget() || !fetched.test(node)
                        ? 0
                        : session.source().packedBytes(node.entry().locked()));
    }
}
