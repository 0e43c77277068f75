package dev.behaviorlock.cli;

import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.engine.Policy;
import dev.behaviorlock.npm.DependencyUpdate;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

final class AcceptVerb extends Verb {
    @Mixin
    UpdateOptions sides = new UpdateOptions();

    @Parameters(paramLabel = "PACKAGE")
    List<String> packages = new ArrayList<>();

    @Option(names = "--from", paramLabel = "DIR")
    @Nullable
    Path from;

    @Option(names = "--reason", paramLabel = "TEXT")
    String reason = "";

    @Mixin
    LockfileRun options = new LockfileRun();

    @Spec
    CommandSpec command = CommandSpec.create();

    @Override
    int run(Console console) {
        options.run.refuseDate();
        DependencyUpdate update = sides.read();
        Policy policy = options.run.policy(update::basePolicy).toBuilder()
                .threshold(ReviewLevel.NONE)
                .build();
        return options.deliver(console, policy, sides.inputs(options.run), lock -> {
            Report result = from != null
                    ? lock.accept(update, packages, from, reason)
                    : options.endingEarly(lock, policy, console).accept(update, packages, null, reason);
            return AcceptCommand.addTo(result, command);
        });
    }
}
