package dev.behaviorlock.npm;

import dev.behaviorlock.npm.approve.ApprovalTask;
import dev.behaviorlock.npm.review.ProjectFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;

/**
 * A project's decisions about install scripts, in its package manager's own place: {@code allowScripts} for npm,
 * {@code allowBuilds} for pnpm, {@code dependenciesMeta} for Yarn and {@code trustedDependencies} for bun. Each call reads
 * the project again, and an edit keeps the rest of the file as it is.
 */
public final class ScriptApprovals {

    private final CallScope scope;
    private final Path project;

    ScriptApprovals(CallScope scope, Path project) {
        this.scope = scope;
        this.project = project;
    }

    private InstallScripts run(Function<ApprovalTask, ApprovalTask.Result> work) {
        ProjectFiles files = ProjectFiles.onDisk(project, Path.of("").toAbsolutePath(), null);
        ApprovalTask.Result result = scope.inProject("approve", files, session -> {
            try (ApprovalTask task = new ApprovalTask(session, files)) {
                return work.apply(task);
            }
        });
        return new InstallScripts(
                result.accounts().stream().map(InstallScript::of).toList(), result.notes(), result.failures());
    }

    /** Observes every package of the lockfile that has an install script, for any platform. It writes nothing. */
    public InstallScripts list() {
        return run(task -> task.list(null));
    }

    /** Lists them, and compares a package that is approved by name with its version in a git revision's lockfile. */
    public InstallScripts listSince(String revision) {
        return run(task -> task.list(revision));
    }

    /**
     * Approves the installed versions of packages, each given as {@code name} or {@code name@version}. It runs nothing.
     *
     * @throws dev.behaviorlock.api.BehaviorLockException if one is not in the lockfile or has no script; then none is recorded
     */
    public InstallScripts approve(List<String> packages) {
        return run(task -> task.decide(packages, true));
    }

    /** Denies packages, which are given as for {@link #approve}. */
    public InstallScripts deny(List<String> packages) {
        return run(task -> task.decide(packages, false));
    }

    /**
     * Moves a pin to the installed version where that adds nothing of the level medium or above. It returns the versions
     * whose pins were behind; those that are still not approved were held back.
     */
    public InstallScripts renew() {
        return run(ApprovalTask::renew);
    }
}
