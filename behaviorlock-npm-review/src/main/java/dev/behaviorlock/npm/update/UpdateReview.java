package dev.behaviorlock.npm.update;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.CancelledException;
import dev.behaviorlock.api.Notice;
import dev.behaviorlock.api.NoticeKind;
import dev.behaviorlock.api.report.ChangeStatus;
import dev.behaviorlock.api.report.PackageChange;
import dev.behaviorlock.api.report.Publication;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.api.report.SourceLocation;
import dev.behaviorlock.api.text.Wildcards;
import dev.behaviorlock.engine.LockSide;
import dev.behaviorlock.engine.Policy;
import dev.behaviorlock.engine.run.Deadline;
import dev.behaviorlock.npm.acceptance.LockContent;
import dev.behaviorlock.npm.acceptance.ProjectLock;
import dev.behaviorlock.npm.acceptance.ReviewLines;
import dev.behaviorlock.npm.approve.ApprovalsFinder;
import dev.behaviorlock.npm.observe.PackageSession;
import dev.behaviorlock.npm.observe.Settings;
import dev.behaviorlock.npm.review.ProjectFiles;
import dev.behaviorlock.npm.review.ProjectReview;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reviews each lockfile of an update under one deadline, applies the locks, and makes one report of them. */
public final class UpdateReview {
    /** Runs one lockfile's review in a session that has the registries and tokens of the trusted side. */
    public interface Sessions {
        Report run(Policy policy, ProjectFiles trusted, Function<PackageSession, Report> work);
    }

    /** One lockfile's review, before any lock is applied. */
    record Part(ProjectPair pair, Report report, ReviewLines lines) {}

    private final UpdateScope scope;
    private final Settings settings;
    private final Sessions sessions;
    private final Deadline deadline;
    private final SortedMap<String, BehaviorLockException> failures;
    private final List<String> ignored = new ArrayList<>();

    public UpdateReview(UpdateScope scope, Settings settings, Sessions sessions, Deadline deadline) {
        this.scope = scope;
        this.settings = settings;
        this.sessions = sessions;
        this.deadline = deadline;
        this.failures = new TreeMap<>(scope.failures());
        failures.keySet().removeIf(this::leavesOut);
    }

    /** Returns the review of one project, which heeds the scripts that the project denies. */
    public static ProjectReview ofProject(PackageSession session, Deadline deadline) {
        return new ProjectReview(session, deadline, ApprovalsFinder::obeyedDenials);
    }

    public Report observe(@Nullable Path keep) {
        return report(observed(keep), this::underLock);
    }

    public Report replay(Path kept) {
        return report(replayed(kept), this::underLock);
    }

    private List<Part> observed(@Nullable Path keep) {
        if (keep != null && scope.all()) {
            ProjectReview.keepSeveral(
                    keep, scope.pairs().stream().map(ProjectPair::path).toList());
        }
        return parts(
                (reviews, pair) -> reviews.observe(pair.base(), pair.head(), keep == null ? null : place(keep, pair)));
    }

    private List<Part> replayed(Path kept) {
        return parts((reviews, pair) -> reviews.replay(pair.base(), pair.head(), place(kept, pair)));
    }

    /** Accepts the findings of a kept review or, where {@code kept} is null, of a new one. */
    public Report accept(List<String> packages, @Nullable Path kept, String reason) {
        LockAdditions additions = new LockAdditions(settings.policy(), packages, reason, scope.pairs());
        List<Part> parts = kept == null ? observed(null) : replayed(kept);
        additions.choose(parts, !failures.isEmpty());
        return report(parts, additions::write);
    }

    private Path place(Path kept, ProjectPair pair) {
        return scope.all() ? ProjectReview.placeOf(kept, pair.path()) : kept;
    }

    private List<Part> parts(BiFunction<ProjectReview, ProjectPair, Report> work) {
        List<Part> parts = new ArrayList<>();
        for (ProjectPair found : scope.pairs()) {
            if (leavesOut(found.path())) {
                continue;
            }
            // A lockfile that was moved from an ignored path was never reviewed, so its packages count as new.
            ProjectPair pair = found.movedFrom().filter(this::isIgnored).isPresent() ? found.withoutOrigin() : found;
            try {
                Policy policy = policyFor(pair);
                Report report =
                        sessions.run(policy, pair.base(), session -> work.apply(ofProject(session, deadline), pair));
                parts.add(new Part(pair, report, new ReviewLines(report, settings.comparer(policy))));
            } catch (BehaviorLockException e) {
                if (!scope.all() || e instanceof CancelledException) {
                    throw e;
                }
                failures.put(pair.path(), e);
            }
        }
        return parts;
    }

    private boolean leavesOut(String path) {
        return scope.all() && isIgnored(path) && ignored.add(path);
    }

    private boolean isIgnored(String path) {
        return settings.policy().ignoredLockfiles().stream().anyMatch(pattern -> Wildcards.matches(pattern, path, "/"));
    }

    /** One report has one threshold and one set of phases, so of a subproject's policy only the lists can apply. */
    private Policy policyFor(ProjectPair pair) {
        Policy whole = settings.policy();
        if (!scope.all()) {
            return whole;
        }
        return UpdateScope.policyOf(pair.base())
                .filter(own -> !scope.policy().get().equals(Optional.of(own)))
                .map(own -> whole.toBuilder()
                        .waivers(both(whole, own, Policy::waivers))
                        .unobservable(both(whole, own, Policy::unobservable))
                        .blockedPackages(both(whole, own, Policy::blockedPackages))
                        .blockedRules(both(whole, own, Policy::blockedRules))
                        .credentialLocations(both(whole, own, Policy::credentialLocations))
                        .persistenceLocations(both(whole, own, Policy::persistenceLocations))
                        .secretVariables(both(whole, own, Policy::secretVariables))
                        .build())
                .orElse(whole);
    }

    private static <T> List<T> both(Policy whole, Policy own, Function<Policy, List<T>> list) {
        return Stream.concat(list.apply(whole).stream(), list.apply(own).stream())
                .distinct()
                .toList();
    }

    private Report underLock(Part part) {
        LockSide side = settings.policy().lock().orElse(null);
        if (side == null) {
            return part.report();
        }
        LockContent none = LockContent.nothing(settings.policy());
        LockContent base = part.pair().baseLock().orElse(none);
        LockContent deciding = side == LockSide.HEAD ? part.pair().headLock().orElse(none) : base;
        Report marked = part.lines().marked(deciding, base);
        List<Notice> notes = new ArrayList<>();
        if (marked.isComplete()) {
            ProjectLock.list(
                    notes, NoticeKind.LOCK_LINE_UNNEEDED::of, part.lines().unneeded(deciding, base));
        }
        if (side == LockSide.BASE && marked.highestReviewLevel().reaches(ReviewLevel.MEDIUM)) {
            notes.add(NoticeKind.LOCK_OF_BASE_COUNTS.of());
        }
        notes.addAll(marked.notes());
        return marked.toBuilder().notes(notes).build();
    }

    /** CI names commits by their full ids, which would fill a title. */
    private static String shortened(String label) {
        return label.replaceFirst("^([0-9a-f]{12})[0-9a-f]{28,52}$", "$1");
    }

    private Report report(List<Part> parts, Function<Part, Report> finish) {
        Report.Builder whole = Report.builder();
        Set<Publication> publications = new LinkedHashSet<>();
        List<Notice> notes = new ArrayList<>();
        for (Part part : parts) {
            Report report = finish.apply(part);
            whole.addAllComparisons(report.comparisons()).addAllPackages(report.packages());
            publications.addAll(report.publications());

            Stream.concat(part.pair().notes().stream(), report.notes().stream())
                    .forEach(note -> notes.add(
                            parts.size() > 1
                                    ? NoticeKind.FOR_LOCKFILE.of(part.pair().path(), note)
                                    : note));
        }
        failures.forEach((path, failure) -> whole.addPackages(PackageChange.builder()
                .name(path)
                .status(ChangeStatus.FAILED)
                .failureReason(failure.failureReason())
                .addDetails(NoticeKind.TEXT.of(String.valueOf(failure.getMessage())))
                .location(new SourceLocation(path, 1))
                .build()));
        notes.addAll(scope.notes());
        if (scope.all()) {
            List<String> paths = parts.stream().map(part -> part.pair().path()).toList();
            notes.add(paths.isEmpty() ? NoticeKind.NO_LOCKFILE_REVIEWED.of() : NoticeKind.LOCKFILES_REVIEWED.of(paths));
        }
        if (!ignored.isEmpty()) {
            notes.add(NoticeKind.LOCKFILES_IGNORED.of(ignored));
        }
        if (!scope.unreviewed().isEmpty()) {
            notes.add(0, NoticeKind.LOCKFILES_NOT_REVIEWED.of(scope.unreviewed()));
        }
        return whole.title(NoticeKind.TITLE_REVIEW.of(shortened(scope.baseLabel()), shortened(scope.headLabel())))
                .unreviewedLockfiles(scope.unreviewed())
                .publications(publications)
                .notes(notes)
                .build();
    }
}
