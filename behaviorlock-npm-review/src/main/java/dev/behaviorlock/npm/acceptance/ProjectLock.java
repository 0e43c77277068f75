package dev.behaviorlock.npm.acceptance;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.report.PackageChange;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.api.report.SkipReason;
import dev.behaviorlock.common.files.AtomicFile;
import dev.behaviorlock.engine.Policy;
import dev.behaviorlock.engine.policy.PhaseChoice;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Writes a project's lock, or holds the project to it. */
public final class ProjectLock {

    private static final int LISTED = 10;

    private final Path file;
    private final Policy policy;
    private final Function<Policy, Report> wholeProject;

    /** The function observes every dependency, with no baseline. */
    public ProjectLock(Path directory, Policy policy, Function<Policy, Report> wholeProject) {
        this.file = directory.resolve(Accepted.FILE);
        this.policy = policy;
        this.wholeProject = wholeProject;
    }

    /** Returns what was newly accepted. Nothing is written unless everything was observed. */
    public Report write() {
        Accepted before = Accepted.read(file).orElseGet(() -> Accepted.nothing(policy));
        Report report = wholeProject.apply(policy);
        List<String> notes = new ArrayList<>();
        if (report.isComplete()) {
            Accepted now = observed(report, policy, before);
            AtomicFile.writeShared(file, now.bytes());
            notes.add("Wrote " + Accepted.FILE + ". Accepted behaviors: " + now.size() + ", of which new: "
                    + now.without(before).size() + ". Removed: "
                    + before.without(now).size() + ". Read it before you commit it.");
            if (now.beyond(report).highestReviewLevel() != ReviewLevel.NONE) {
                notes.add(
                        "Some findings were cut short in the trace, so no line can stand for them. Only a waiver in the policy accepts those.");
            }
        } else {
            notes.add(Accepted.FILE + " was not written, because some packages could not be observed.");
        }
        return finish(before.beyond(report), "Behaviors that are new to " + Accepted.FILE, notes);
    }

    /** Returns what goes beyond the lock. It never changes the lock. */
    public Report check() {
        Accepted accepted = Accepted.read(file)
                .orElseThrow(() -> new BehaviorLockException(
                        file + " does not exist. Run `behaviorlock lock`, read what it accepts, and commit it."));
        Policy asLocked = accepted.phases().asDefaultOf(policy);
        accepted.requireObservedAs(asLocked, file.toString());
        Report report = wholeProject.apply(asLocked);
        // Without an option, `lock` would observe the default phases and not the lock's.
        boolean asDefault = PhaseChoice.of(asLocked).equals(PhaseChoice.of(policy));
        String lock = asDefault
                ? "`behaviorlock lock`"
                : "behaviorlock lock " + accepted.phases().options();
        Report beyond = accepted.beyond(report);
        Accepted now = observed(report, asLocked, accepted);
        List<String> notes = new ArrayList<>();
        if (beyond.highestReviewLevel() != ReviewLevel.NONE) {
            notes.add("To accept these findings, run " + lock + ", read the change to " + Accepted.FILE
                    + " and commit it.");
            list(notes, "It would add: ", now.without(accepted));
        }
        if (report.isComplete()) {
            list(notes, "Accepted but no longer observed, so " + lock + " would remove: ", accepted.without(now));
        }
        return finish(beyond, "Behaviors beyond " + Accepted.FILE, notes);
    }

    /** A package that is known to be unobservable has not stopped doing what was accepted of it. */
    private static Accepted observed(Report report, Policy policy, Accepted before) {
        Accepted now = Accepted.of(report, policy);
        report.packages().stream()
                .filter(row -> row.skipReason().equals(Optional.of(SkipReason.KNOWN_UNOBSERVABLE)))
                .forEach(row -> now.keep(row.name(), before));
        return now;
    }

    /** Adds a note for each of the first lines. */
    public static void list(List<String> notes, String lead, List<String> lines) {
        lines.stream().limit(LISTED).forEach(line -> notes.add(lead + line));
        if (lines.size() > LISTED) {
            notes.add(lead + (lines.size() - LISTED) + " more lines.");
        }
    }

    private static Report finish(Report report, String title, List<String> notes) {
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
