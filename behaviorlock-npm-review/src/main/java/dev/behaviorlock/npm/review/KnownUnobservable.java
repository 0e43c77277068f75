package dev.behaviorlock.npm.review;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.FailureReason;
import dev.behaviorlock.api.Notice;
import dev.behaviorlock.api.NoticeKind;
import dev.behaviorlock.api.report.ChangeStatus;
import dev.behaviorlock.api.report.Comparison;
import dev.behaviorlock.api.report.PackageChange;
import dev.behaviorlock.api.report.SkipReason;
import dev.behaviorlock.engine.Policy;
import dev.behaviorlock.engine.UnobservableVersion;
import dev.behaviorlock.engine.run.Engine;
import dev.behaviorlock.npm.config.Addresses;
import dev.behaviorlock.npm.lockfile.LockEntry;
import dev.behaviorlock.npm.lockfile.LockNode;
import dev.behaviorlock.npm.registry.Registry;
import java.net.URI;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Knows the versions that a review may do without: those in the policy's list, and unchanged ones that are gone.
 *
 * @param unchanged the {@code name@version} of each package that the base has with the same bytes
 * @param today is fixed, so that no entry expires during a review
 */
record KnownUnobservable(Policy policy, Scheduler scheduler, Set<String> unchanged, LocalDate today) {
    /** A wrong digest, a blocked package, missing isolation and a lack of time say nothing about the version. */
    private static final Set<FailureReason> EXCUSABLE = Set.of(
            FailureReason.NOT_FOUND,
            FailureReason.ACCESS_DENIED,
            FailureReason.NOT_CACHED,
            FailureReason.BAD_PACKAGE,
            FailureReason.INCOMPLETE_RUN);

    KnownUnobservable(Policy policy, Scheduler scheduler, Set<String> unchanged) {
        this(policy, scheduler, unchanged, LocalDate.now(ZoneOffset.UTC));
    }

    private Optional<UnobservableVersion> find(LockNode node) {
        return policy.unobservable().stream()
                .filter(version -> version.id().equals(node.entry().id()) && hasItsOwnAddress(node.entry()))
                .max(Comparator.comparing(UnobservableVersion::expires));
    }

    /** A lockfile could give a listed version the address of another package, which the package manager would install. */
    private static boolean hasItsOwnAddress(LockEntry entry) {
        if (!entry.isFromRegistry() || entry.address().isEmpty()) {
            return entry.isFromRegistry();
        }
        URI address = Addresses.parse(entry.address());
        String path = address == null || address.getQuery() != null ? "" : String.valueOf(address.getPath());
        // The second form is that of GitHub Packages.
        return path.endsWith("/" + Registry.usualTarballPath(entry.name(), entry.version()))
                || path.matches(".*/download/" + Pattern.quote(entry.name() + "/" + entry.version()) + "/\\w+");
    }

    private boolean lists(LockNode node) {
        return find(node).filter(version -> !today.isAfter(version.expires())).isPresent();
    }

    /** Returns why trees have to do without a version that cannot even be fetched, if they may. */
    Optional<Notice> absence(LockNode node) {
        try {
            if (lists(node) || isUnchanged(node)) {
                scheduler.facts(node);
            }
        } catch (BehaviorLockException e) {
            if (lists(node) && EXCUSABLE.contains(e.failureReason())) {
                return Optional.of(NoticeKind.DEPENDENCY_UNOBSERVABLE.of(node));
            } else if (e.failureReason().equals(FailureReason.NOT_FOUND)) {
                return Optional.of(NoticeKind.DEPENDENCY_GONE.of(node));
            }
        }
        return Optional.empty();
    }

    private boolean isUnchanged(LockNode node) {
        return scheduler.generation() == ReviewGeneration.CURRENT
                && unchanged.contains(node.entry().id())
                && scheduler.host().fetches(node);
    }

    /** Turns a listed version's failure into a skip, or else says why the list does not help or how it could. */
    PackageOutcome excuse(PackageOutcome outcome) {
        FailureReason reason = outcome.row().failureReason().orElse(null);
        LockNode node = outcome.change().after();
        if (reason == null || !EXCUSABLE.contains(reason)) {
            return outcome;
        }
        UnobservableVersion version = find(node).orElse(null);
        if (version == null) {
            return reason.equals(FailureReason.NOT_FOUND) ? outcome.with(NoticeKind.UNOBSERVABLE_ADVICE.of()) : outcome;
        }
        if (!lists(node)) {
            return outcome.with(NoticeKind.UNOBSERVABLE_EXPIRED.of(version.expires()));
        }
        PackageChange skipped = outcome.change()
                .row(ChangeStatus.SKIPPED)
                .skipReason(SkipReason.KNOWN_UNOBSERVABLE)
                .addDetails(NoticeKind.KNOWN_UNOBSERVABLE.of(
                        version.expires(), version.reason(), outcome.row().details()))
                .build();
        List<Comparison> found = outcome.comparisons().stream()
                .map(comparison -> comparison.isComplete() ? comparison : findingsOnly(comparison, node))
                .toList();
        return new PackageOutcome(outcome.change(), skipped, found, outcome.observations());
    }

    /** A run that was cut short would make the report incomplete, so its findings go with what the tarball declares. */
    private Comparison findingsOnly(Comparison cut, LockNode node) {
        return Comparison.builder()
                .candidate(Engine.inspect(DeclaredCaptures.ofTarball(node.entry(), scheduler.facts(node))))
                .added(cut.added())
                .limitations(List.of(NoticeKind.RUN_CUT_SHORT.of(node)))
                .build();
    }
}
