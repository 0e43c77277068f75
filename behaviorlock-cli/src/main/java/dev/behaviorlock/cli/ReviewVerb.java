package dev.behaviorlock.cli;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.engine.LockSide;
import dev.behaviorlock.engine.Policy;
import dev.behaviorlock.npm.BehaviorLock;
import dev.behaviorlock.npm.DependencyUpdate;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

final class ReviewVerb extends Verb {
    @Mixin
    UpdateOptions sides = new UpdateOptions();

    @Option(names = "--lock", paramLabel = "SIDE")
    @Nullable
    LockSide lockSide;

    @Option(names = "--keep", paramLabel = "DIR")
    @Nullable
    Path keep;

    @Option(names = "--from", paramLabel = "DIR")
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
