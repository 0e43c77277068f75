package dev.behaviorlock.npm.review;

import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.api.report.Publication;
import dev.behaviorlock.common.concurrent.Futures;
import dev.behaviorlock.engine.Policy;
import dev.behaviorlock.engine.ProgressEvent;
import dev.behaviorlock.engine.ProgressListener;
import dev.behaviorlock.engine.policy.ProfileComparer;
import dev.behaviorlock.engine.run.Engine;
import dev.behaviorlock.npm.lockfile.LockEntry;
import dev.behaviorlock.npm.lockfile.LockNode;
import dev.behaviorlock.npm.lockfile.Lockfile;
import dev.behaviorlock.npm.observe.PackageSession;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What the packages of one review share.
 *
 * @param changes each change by its package in the head
 * @param furtherCopies the changes that repeat an earlier one's two tarballs, as a package does for each set of peers
 */
record ReviewContext(
        PackageSession session,
        List<Phase> phases,
        Scheduler scheduler,
        KnownUnobservable unobservable,
        PackageTrees base,
        PackageTrees head,
        Map<LockNode, Change> changes,
        Set<Change> furtherCopies) {

    static ReviewContext of(
            PackageSession session,
            List<Phase> phases,
            Scheduler scheduler,
            Lockfile base,
            Lockfile head,
            List<Change> changes) {
        Set<String> unchanged =
                head.nodes().stream().map(node -> node.entry().id()).collect(Collectors.toCollection(HashSet::new));
        changes.stream()
                .filter(Change::hasNewBytes)
                .forEach(change -> unchanged.remove(change.after().entry().id()));
        KnownUnobservable unobservable =
                new KnownUnobservable(session.settings().policy(), scheduler, unchanged);
        Set<List<Object>> tarballs = new HashSet<>();
        return new ReviewContext(
                session,
                phases,
                scheduler,
                unobservable,
                new PackageTrees(base, scheduler, unobservable),
                new PackageTrees(head, scheduler, unobservable),
                changes.stream().collect(Collectors.toMap(Change::after, change -> change)),
                changes.stream()
                        .filter(change -> change.hasNewBytes() && !tarballs.add(tarballsOf(change)))
                        .collect(Collectors.toSet()));
    }

    private static List<Object> tarballsOf(Change change) {
        Stream<LockEntry> sides = Stream.of(change.before(), change.after())
                .filter(Objects::nonNull)
                .map(LockNode::entry);
        return sides.<Object>map(entry -> List.of(entry.id(), entry.integrity(), entry.origin()))
                .toList();
    }

    Policy policy() {
        return session.settings().policy();
    }

    Engine engine() {
        return session.engine();
    }

    ProfileComparer comparer() {
        return session.comparer();
    }

    /** Returns, with nothing known yet, the publication of each update from a registry that is installed here. */
    List<Publication> updates(List<Change> all) {
        return all.stream()
                .filter(change -> scheduler.host().fetches(change.after()))
                .flatMap(change -> change.unknownPublication().stream())
                .distinct()
                .toList();
    }

    /** Reviews packages in parallel, starting them in this order, and returns their outcomes by name and version. */
    List<PackageOutcome> reviewAll(List<Change> ordered, ProgressListener listener) {
        AtomicInteger done = new AtomicInteger();
        scheduler.prioritize(ordered);
        List<Future<Optional<PackageOutcome>>> pending = ordered.stream()
                .map(change -> scheduler.submit(() -> {
                    Optional<PackageOutcome> outcome =
                            PackageReview.of(this, change).map(unobservable::excuse);
                    listener.event(ProgressEvent.builder(ProgressEvent.Kind.ADVANCED)
                            .about(change.after().entry().name(), Change.version(change.after()))
                            .count(done.incrementAndGet(), ordered.size())
                            .build());
                    return outcome;
                }))
                .toList();
        return pending.stream()
                .flatMap(outcome -> Futures.await(outcome).stream())
                .sorted(Comparator.comparing(outcome -> outcome.change().after().entry(), LockEntry.BY_RELEASE))
                .collect(Collectors.toCollection(ArrayList::new));
    }
}
