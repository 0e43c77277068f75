package dev.behaviorlock.cli;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.engine.Policy;
import dev.behaviorlock.npm.BehaviorLock;
import dev.behaviorlock.npm.DependencyUpdate;
import dev.behaviorlock.report.ReportFormat;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "review",
        description = "Report what a project's dependencies began doing between two lockfiles or git revisions.",
        sortOptions = false,
        footer = {
            "",
            "The policy and .npmrc are the base's, never the head's.",
            "",
            "Examples:",
            "  behaviorlock review --base origin/main --head HEAD",
            "  behaviorlock review --base HEAD --head pnpm-lock.yaml --format markdown"
        })
final class ReviewVerb extends Verb {
    /** Whether a file exists does not decide: a pull request could add one that is named like the base branch. */
    private static final Pattern PATH =
            Pattern.compile("(?is)\\.\\.?|(\\.{0,2}|[a-z]:)[/\\\\].*|.*\\.(json|ya?ml|lockb?)");

    @Option(
            names = "--base",
            required = true,
            paramLabel = "LOCKFILE_OR_GIT_REF",
            description = "The old side. Begin a path with ./ unless it ends like a lockfile.")
    String base = "";

    @Option(names = "--head", required = true, paramLabel = "LOCKFILE_OR_GIT_REF", description = "The new side.")
    String head = "";

    @Option(names = "--lockfile", paramLabel = "PATH", description = "The lockfile within a revision or a directory.")
    @Nullable
    String lockfile;

    @Option(names = "--keep", paramLabel = "DIR", description = "Leave the evidence in this new or empty directory.")
    @Nullable
    Path keep;

    @Option(names = "--from", paramLabel = "DIR", description = "Verify and report what --keep left; run nothing.")
    @Nullable
    Path from;

    @Mixin
    ReportOptions report = new ReportOptions();

    @Mixin
    RunOptions run = new RunOptions();

    @Override
    int run(Console console) {
        if (keep != null && from != null) {
            throw new BehaviorLockException("--keep writes a review and --from reads one. Give only one of them.");
        }
        run.refuseDate();
        DependencyUpdate.Builder sides = DependencyUpdate.builder().lockfile(lockfile);
        Path baseFile = PATH.matcher(base).matches() ? Path.of(base) : null;
        Path headFile = PATH.matcher(head).matches() ? Path.of(head) : null;
        sides = baseFile != null ? sides.baseFile(baseFile) : sides.baseRevision(base);
        sides = headFile != null ? sides.headFile(headFile) : sides.headRevision(head);
        DependencyUpdate update = sides.build();
        Policy policy = run.policy(update::basePolicy);
        report.check(Arrays.asList(baseFile, headFile, run.policy.file));
        try (BehaviorLock lock = run.builder(console, policy).build()) {
            Report result;
            if (from != null) {
                result = lock.replay(update, from);
            } else {
                result = keep == null ? lock.review(update) : lock.review(update, keep);
            }
            return report.deliver(console, result, policy, ReportFormat.TEXT);
        }
    }
}
