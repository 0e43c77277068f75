package dev.behaviorlock.npm.update;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.Notice;
import dev.behaviorlock.api.NoticeKind;
import dev.behaviorlock.api.report.ChangeStatus;
import dev.behaviorlock.api.report.PackageChange;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.engine.Policy;
import dev.behaviorlock.npm.acceptance.LockContent;
import dev.behaviorlock.npm.acceptance.ProjectLock;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;

/** Adds the findings of a review to each project's lock: those of some packages, or of all. */
final class LockAdditions {
    private final Policy policy;
    private final List<String> packages;
    private final String reason;
    private boolean observedWhole;

    /** Refuses a lock that cannot be added to before anything is observed. */
    LockAdditions(Policy policy, List<String> packages, String reason, List<ProjectPair> pairs) {
        this.reason = reason;
        this.policy = policy;
        this.packages = packages;
        for (ProjectPair pair : pairs) {
            LockContent.readToEdit(pair.lockOnDisk());
        }
    }

    /** Checks the names against the review, and that all that they stand for was observed. */
    void choose(List<UpdateReview.Part> parts, boolean lockfileFailed) {
        List<PackageChange> rows = parts.stream()
                .flatMap(part -> part.report().packages().stream())
                .toList();
        SortedSet<String> owners = new TreeSet<>();
        parts.forEach(part -> owners.addAll(part.lines().owners()));
        for (String name : packages) {
            if (!owners.contains(name)
                    && rows.stream().noneMatch(row -> row.name().equals(name))) {
                throw new BehaviorLockException(
                        "No package named " + name + " is part of this review, so nothing was accepted. "
                                + (owners.isEmpty()
                                        ? "No package has a finding to accept."
                                        : "Give a name without its version; these have findings: "
                                                + String.join(", ", owners) + "."));
            }
        }
        observedWhole = !(lockfileFailed && packages.isEmpty())
                && rows.stream().noneMatch(row -> row.status() == ChangeStatus.FAILED && isChosen(row.name()));
    }

    private boolean isChosen(String name) {
        return packages.isEmpty() || packages.contains(name);
    }

    /** Returns the review as it will be once the lock is committed. */
    Report write(UpdateReview.Part part) {
        Path file = part.pair().lockOnDisk();
        LockContent none = LockContent.nothing(policy);
        LockContent before = LockContent.read(file).orElse(none);
        LockContent missing = part.lines().missingFrom(before, this::isChosen);
        List<Notice> notes = new ArrayList<>();
        if (!observedWhole) {
            notes.add(NoticeKind.LOCK_NOT_CHANGED.of());
        } else if (missing.size() == 0) {
            notes.add(NoticeKind.LOCK_NOTHING_TO_ADD.of());
        } else {
            missing.addTo(file, reason);
            ProjectLock.list(
                    notes,
                    NoticeKind.LOCK_LINE_ADDED::of,
                    missing.without(before).lines());
            notes.add(NoticeKind.LOCK_COMMIT_ADVICE.of());
            if (policy.lock().isEmpty()) {
                notes.add(NoticeKind.LOCK_OPTION_ADVICE.of());
            }
            if (!before.isObservedAs(policy)) {
                notes.add(NoticeKind.LOCK_OBSERVED_OTHERWISE.of());
            }
        }
        Report marked = part.lines()
                .marked(
                        LockContent.read(file).orElse(none),
                        part.pair().baseLock().orElse(none));
        if (observedWhole
                && marked.added().stream()
                        .anyMatch(finding -> finding.isOpen()
                                && finding.reviewLevel().reaches(ReviewLevel.MEDIUM)
                                && isChosen(finding.behavior().owner()))) {
            notes.add(NoticeKind.FINDINGS_CUT_SHORT.of());
        }
        notes.addAll(marked.notes());
        return marked.toBuilder().notes(notes).build();
    }
}
