package dev.behaviorlock.cli;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.phase.PhaseDefinition;
import dev.behaviorlock.engine.Policy;
import dev.behaviorlock.engine.policy.PhaseChoice;
import dev.behaviorlock.evidence.StoredProfile;
import dev.behaviorlock.npm.BehaviorLock;
import dev.behaviorlock.npm.PackageRef;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

final class CaptureVerb extends Verb {
    @Option(names = "--package", paramLabel = "PACKAGE", required = true)
    String subject = "";

    @Mixin
    ProfileOutput output = new ProfileOutput();

    @Mixin
    PackageRunOptions run = new PackageRunOptions();

    @Override
    int run(Console console) {
        PackageRef ref = PackageRef.parse(subject);
        Policy policy = new PhaseChoice(List.of(PhaseDefinition.LIFECYCLE.phase()), false).asDefaultOf(run.policy());
        output.check();
        List<@Nullable Path> inputs = run.inputs(List.of(ref));
        InputGuard.requireSpared(inputs, output.profile);
        InputGuard.requireSpared(inputs, output.trace);
        if (policy.phases().size() != 1) {
            throw new BehaviorLockException(
                    "a profile has one phase. Give --phase with one of " + PhaseDefinition.names() + ".");
        }

        try (BehaviorLock lock = run.builder(console, policy, List.of(ref)).build()) {
            StoredProfile stored = lock.capture(ref, policy.phases().get(0), output.profile, output.trace);
            return output.announce(console, stored.profile());
        }
    }
}
