package dev.behaviorlock.cli;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.engine.LockSide;
import dev.behaviorlock.engine.Policy;
import dev.behaviorlock.npm.BehaviorLock;
import dev.behaviorlock.npm.DependencyUpdate;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        description = "Report what a project's dependencies began doing between two lockfiles or git revisions.",
        footer = """

                The policy and .npmrc are the base's, never the head's.

                Examples:
                  behaviorlock review --base origin/main --head HEAD
                  behaviorlock review --base origin/main --head HEAD --all-lockfiles --lock head --budget 20m
                  behaviorlock review --base HEAD --head pnpm-lock.yaml --format markdown""")
final class ReviewVerb extends Verb {
    @Mixin
    UpdateOptions sides = new UpdateOptions();

    @Option(
            names = "--lock",
            paramLabel = "SIDE",
            description = "base or head: whose behaviorlock.lock accepts findings. By default none does.")
    @Nullable
    LockSide lockSide;

    @Option(names = "--keep", paramLabel = "DIR", description = "Leave the evidence in this new or empty directory.")
    @Nullable
    Path keep;

    @Option(names = "--from", paramLabel = "DIR", description = "Verify and report what --keep left; run nothing.")
    @Nullable
    Path from;

    @Mixin
    LockfileRun options = new LockfileRun();

    @Spec
    CommandSpec command = CommandSpec.create();

    @Override
    int run(Console console) {
        if (keep != null && from != null) {
            throw new BehaviorLockException("--keep writes a review and --from reads one. Give only one of them.");
        }
        options.run.refuseDate();
        DependencyUpdate update = sides.read();
        Policy given = options.run.policy(update::basePolicy);
        Policy policy =
                lockSide == null ? given : given.toBuilder().lock(lockSide).build();
        return options.deliver(console, policy, sides.inputs(options.run), instance -> {
            Report result;
            if (from != null) {
                result = instance.replay(update, from);
            } else {
                BehaviorLock lock = options.endingEarly(instance, policy, console);
                result = keep == null ? lock.review(update) : lock.review(update, keep);
            }
            return policy.lock().isPresent() ? AcceptCommand.addTo(result, command) : result;
        });
    }
}
