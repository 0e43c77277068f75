package dev.behaviorlock.npm.acceptance;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.Notice;
import dev.behaviorlock.api.NoticeKind;
import dev.behaviorlock.api.report.PackageChange;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.api.report.SkipReason;
import dev.behaviorlock.engine.Policy;
import dev.behaviorlock.engine.policy.PhaseChoice;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Writes a project's lock, or holds the project to it.
 *
 * @param wholeProject observes every dependency, with no baseline
 */
public record ProjectLock(Path file, Policy policy, Function<Policy, Report> wholeProject) {
    private static final int LISTED = 10;

    /** Returns what was newly accepted. Nothing is written unless everything was observed. */
    public Report write() {
        LockContent before = LockContent.readToEdit(file).orElseGet(() -> LockContent.nothing(policy));
        Report report = wholeProject.apply(policy);
        List<Notice> notes = new ArrayList<>();
        if (report.isComplete()) {
            LockContent now = observed(report, policy, before);
            before = now.replace(file, before);
            notes.add(NoticeKind.LOCK_WRITTEN.of(
                    now.size(), now.without(before).size(), before.without(now).size()));
            if (now.beyond(report).highestReviewLevel() != ReviewLevel.NONE) {
                notes.add(NoticeKind.FINDINGS_CUT_SHORT.of());
            }
        } else {
            notes.add(NoticeKind.LOCK_NOT_WRITTEN.of());
        }
        return finish(before.beyond(report), NoticeKind.TITLE_LOCK.of(), notes);
    }

    /** Returns what goes beyond the lock. It never changes the lock. */
    public Report check() {
        LockContent accepted = LockContent.read(file)
                .orElseThrow(() -> new BehaviorLockException(file
                                + " does not exist. Lock the project, read what that accepts, and commit the file.")
                        .onCommandLine("To lock, run `behaviorlock lock`."));
        Policy asLocked = accepted.phases().asDefaultOf(policy);
        accepted.requireObservedAs(asLocked, file.toString());
        Report report = wholeProject.apply(asLocked);
        // Without an option, `lock` would observe the default phases and not the lock's.
        boolean asDefault = PhaseChoice.of(asLocked).equals(PhaseChoice.of(policy));
        String lock = asDefault
                ? "behaviorlock lock"
                : "behaviorlock lock " + accepted.phases().options();
        Report beyond = accepted.beyond(report);
        LockContent now = observed(report, asLocked, accepted);
        List<Notice> notes = new ArrayList<>();
        if (beyond.highestReviewLevel() != ReviewLevel.NONE) {
            notes.add(NoticeKind.LOCK_ACCEPT_ADVICE.of(lock));
            list(notes, NoticeKind.LOCK_LINE_TO_ADD::of, now.without(accepted).lines());
        }
        if (report.isComplete()) {
            list(
                    notes,
                    line -> NoticeKind.LOCK_LINE_TO_REMOVE.of(lock, line),
                    accepted.without(now).withoutLinesOf(report).lines());
        }
        return finish(beyond, NoticeKind.TITLE_CHECK.of(), notes);
    }

    /** A package that is known to be unobservable has not stopped doing what was accepted of it. */
    private static LockContent observed(Report report, Policy policy, LockContent before) {
        Set<String> unobservable = report.packages().stream()
                .filter(row -> row.skipReason().equals(Optional.of(SkipReason.KNOWN_UNOBSERVABLE)))
                .map(PackageChange::name)
                .collect(Collectors.toSet());
        return LockContent.of(report, policy).include(before, unobservable::contains);
    }

    /** Adds a note for each of the first lines. */
    public static void list(List<Notice> notes, Function<Object, Notice> note, List<String> lines) {
        lines.stream().limit(LISTED).forEach(line -> notes.add(note.apply(line)));
        if (lines.size() > LISTED) {
            notes.add(note.apply(NoticeKind.MORE_LINES.of(lines.size() - LISTED)));
        }
    }

    private static Report finish(Report report, Notice title, List<Notice> notes) {
        // A lock holds no versions, so it cannot call a package new.
        List<PackageChange> installed = report.packages().stream()
                .map(row -> row.toBuilder().from(row.to().orElseThrow()).build())
                .toList();
        return report.toBuilder()
                .title(title)
                .packages(installed)
                .notes(Stream.concat(notes.stream(), report.notes().stream()).toList())
                .build();
    }
}
