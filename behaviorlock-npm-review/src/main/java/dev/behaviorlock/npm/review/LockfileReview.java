package dev.behaviorlock.npm.review;

import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.engine.ProgressEvent;
import dev.behaviorlock.npm.lockfile.EditedLines;
import dev.behaviorlock.npm.lockfile.Lockfile;
import dev.behaviorlock.npm.observe.PackageSession;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Finds what changed between two lockfiles, has each changed package reviewed, and makes the report. */
record LockfileReview(PackageSession session, Observer observer, Deadline deadline) {
    Report of(Lockfile writtenBase, Lockfile writtenHead) {
        try (Scheduler scheduler = new Scheduler(observer, deadline)) {
            LockfileCompletion sides = LockfileCompletion.of(writtenBase, writtenHead, scheduler);
            Lockfile base = sides.base();
            Lockfile head = sides.head();
            ChangeFinder finder = new ChangeFinder(base, head, scheduler);
            List<Change> changes = finder.find();
            changes.stream()
                    .map(Change::after)
                    .filter(scheduler.host()::fetches)
                    .forEach(scheduler::prefetch);
            announce(base, head, changes);
            PackageManagerChanges managers = new PackageManagerChanges(base, head, scheduler);
            List<Change> all =
                    Stream.concat(changes.stream(), managers.find().stream()).toList();

            ReviewContext context = ReviewContext.of(
                    session,
                    session.settings().policy().phases(),
                    observer.observesBothSides(),
                    scheduler,
                    base,
                    head,
                    all);
            List<PackageOutcome> outcomes =
                    new ArrayList<>(context.reviewAll(order(all, scheduler), counter(all.size())));
            new LockfileAudit(context, sides)
                    .run().stream().map(context.unobservable()::excuse).forEach(outcomes::add);

            EditedLines lines = new EditedLines(base, head);
            OutcomeReport report = new OutcomeReport(
                    outcomes,
                    change -> Optional.of(
                            change.kind() == Change.Kind.PACKAGE_MANAGER
                                    ? managers.location()
                                    : lines.of(change.after())));
            return context.head()
                    .paths()
                    .explain(Report.builder()
                            .comparisons(report.comparisons(List.of()))
                            .packages(report.packages(finder.removed(changes)))
                            .notes(Stream.of(
                                            sides.notes(), managers.notes(), LockfileAudit.openPairings(head, outcomes))
                                    .flatMap(List::stream)
                                    .toList())
                            .build());
        }
    }

    private void announce(Lockfile base, Lockfile head, List<Change> changes) {
        long dependents = changes.stream()
                .filter(change -> change.kind() == Change.Kind.DEPENDENCIES)
                .count();
        session.settings()
                .say(
                        base.nodes().isEmpty()
                                ? "inspecting all " + head.nodes().size() + " packages"
                                : "%s of %s packages are new or changed, and %s more depend on them"
                                        .formatted(
                                                changes.size() - dependents,
                                                head.nodes().size(),
                                                dependents));
    }

    private List<Change> order(List<Change> changes, Scheduler scheduler) {
        return ReviewOrder.order(
                changes,
                node -> scheduler.host().fetches(node) && scheduler.hasScript(node),
                // Within a time budget, one large package could take the place of many small ones.
                node -> deadline.hasBudget() || !scheduler.host().fetches(node)
                        ? 0
                        : session.source().packedBytes(node.entry().locked()));
    }

    /** Returns what tells the listener that one more package is done. */
    private Consumer<Change> counter(int total) {
        AtomicInteger done = new AtomicInteger();
        return change -> session.settings()
                .listener()
                .event(ProgressEvent.builder(ProgressEvent.Kind.ADVANCED)
                        .about(change.after().entry().name(), Change.version(change.after()))
                        .count(done.incrementAndGet(), total)
                        .build());
    }
}
