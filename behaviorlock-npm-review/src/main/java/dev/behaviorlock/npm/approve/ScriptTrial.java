package dev.behaviorlock.npm.approve;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.CancelledException;
import dev.behaviorlock.api.FailureReason;
import dev.behaviorlock.api.Notice;
import dev.behaviorlock.api.NoticeKind;
import dev.behaviorlock.api.isolation.IsolationUnavailableException;
import dev.behaviorlock.api.phase.PhaseDefinition;
import dev.behaviorlock.api.profile.StepRecord;
import dev.behaviorlock.api.report.Comparison;
import dev.behaviorlock.evidence.StoredProfile;
import dev.behaviorlock.npm.install.InstalledTree;
import dev.behaviorlock.npm.install.PackageRequest;
import dev.behaviorlock.npm.install.TreePackage;
import dev.behaviorlock.npm.observe.FindingEdits;
import dev.behaviorlock.npm.observe.PackageSession;
import dev.behaviorlock.npm.plan.TreeWorkload;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs one package with and without its install scripts. What fails ends up in the outcome. */
public final class ScriptTrial {
    /** The fields are those of {@code InstallScript}, which describes them. */
    public record Outcome(
            Optional<String> summary,
            Optional<Comparison> sinceApproved,
            Optional<Boolean> loadsWithout,
            String loading,
            List<String> problems) {
        static final Outcome NOT_RUN = new Outcome(Optional.empty(), Optional.empty(), Optional.empty(), "", List.of());
    }

    private final PackageSession session;
    private final ScriptAccount account;
    private final String name;
    private final List<String> problems = new ArrayList<>();
    private @Nullable String summary;
    private @Nullable Comparison sinceApproved;
    private @Nullable Boolean loadsWithout;
    private String loading = "";

    ScriptTrial(PackageSession session, ScriptAccount account) {
        this.session = session;
        this.account = account;
        this.name = account.scripted().name();
    }

    /** Returns the account with what was observed. */
    ScriptAccount run(boolean tryWithout) {
        observeScripts(tryWithout);
        Outcome outcome = new Outcome(
                Optional.ofNullable(summary),
                Optional.ofNullable(sinceApproved),
                Optional.ofNullable(loadsWithout),
                loading,
                List.copyOf(problems));
        return new ScriptAccount(account.scripted(), account.decision(), account.approvedVersion(), outcome);
    }

    private void observeScripts(boolean tryWithout) {
        if (account.scripted().scripts().isEmpty()) {
            summary = "nothing: the lockfile announces a script, and the tarball has none";
            return;
        }
        attempt(() -> {
            InstalledTree tree =
                    session.source().install(account.scripted().tree().get());
            StoredProfile now = observe(tree, PhaseDefinition.LIFECYCLE);
            summary = ScriptSummary.of(
                    own(session.comparer().compare(null, now)).added(),
                    ownSteps(now).toList());
            requireComplete(now);
            account.approvedVersion().ifPresent(approved -> attempt(() -> compare(approved, tree, now)));
            if (tryWithout) {
                load(tree);
            }
        });
    }

    private void attempt(Runnable work) {
        try {
            work.run();
        } catch (CancelledException | IsolationUnavailableException e) {
            throw e;
        } catch (BehaviorLockException e) {
            problems.add(String.valueOf(e.getMessage()));
        }
    }

    private void compare(String approved, InstalledTree tree, StoredProfile now) {
        StoredProfile before = observe(
                session.fetch(new PackageRequest.Published(name, approved)).below(tree.dependents()),
                PhaseDefinition.LIFECYCLE);
        requireComplete(before);

        // The scripts of its dependencies have approvals of their own.
        sinceApproved = own(session.comparer().compare(before, now));
    }

    private void load(InstalledTree tree) {
        if (account.scripted().otherPlatform().isPresent()) {
            loading = "not tried on Linux";
            return;
        }
        PhaseDefinition phase = PhaseDefinition.ALL.stream()
                .filter(each -> each.stages().contains(PhaseDefinition.Stage.MAIN_ENTRY_POINT))
                .findFirst()
                .orElseThrow();
        StoredProfile without = observe(withoutScripts(tree), phase);
        requireComplete(without);
        if (without.profile().capture().lacksEntryPoint()) {
            // The script may be what makes the entry point.
            boolean made = !observe(tree, phase).profile().capture().lacksEntryPoint();
            loadsWithout = made ? false : null;
            loading = made ? "does not load" : "has no entry point to load";
        } else if (ownSteps(without).allMatch(ScriptSummary::succeeded)) {
            loadsWithout = true;
            loading = "loads";
        } else {
            loadsWithout = false;
            loading = ownSteps(observe(tree, phase)).allMatch(ScriptSummary::succeeded)
                    ? "does not load"
                    : "does not load, and in the sandbox not with the script either";
        }
    }

    /** The gap also keeps this tree's observations apart from the whole tree's in the cache. */
    private InstalledTree withoutScripts(InstalledTree tree) {
        SortedMap<String, TreePackage> packages = new TreeMap<>(tree.packages());
        packages.put(tree.subject(), tree.subjectPackage().withoutInstallScripts());
        List<Notice> gaps = new ArrayList<>(tree.gaps());
        gaps.add(NoticeKind.SCRIPTS_LEFT_OUT.of(name));
        return new InstalledTree(tree.subject(), packages, gaps, tree.dependents());
    }

    /** A script that waits for approval is no new one to a blocked rule, so the tree is its own baseline. */
    private StoredProfile observe(InstalledTree tree, PhaseDefinition phase) {
        return session.observe(new TreeWorkload(tree, phase), tree).stored();
    }

    private static void requireComplete(StoredProfile stored) {
        if (!stored.profile().isComplete()) {
            throw new BehaviorLockException(
                    FailureReason.INCOMPLETE_RUN,
                    "the observation of " + stored.profile().subject() + " is incomplete: "
                            + stored.profile().capture().outcomeDetail());
        }
    }

    private Comparison own(Comparison comparison) {
        return FindingEdits.keep(
                comparison, finding -> finding.behavior().owner().equals(name));
    }

    private Stream<StepRecord> ownSteps(StoredProfile stored) {
        return stored.profile().capture().steps().stream()
                .filter(step -> step.observed() && step.owner().equals(name));
    }
}
