package dev.behaviorlock.cli;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.profile.Evidence;
import dev.behaviorlock.api.profile.Subject;
import dev.behaviorlock.engine.run.Engine;
import dev.behaviorlock.evidence.StoredProfile;
import dev.behaviorlock.npm.PackageRef;
import dev.behaviorlock.trace.SuppliedTrace;
import java.nio.file.Path;
import java.util.Collections;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

final class ProfileVerb extends Verb {
    @Option(names = "--package", paramLabel = "NAME@VERSION", required = true)
    String subject = "";

    @Option(names = "--trace", paramLabel = "FILE_OR_DIR", required = true)
    Path trace = Path.of("");

    @Option(names = "--home", paramLabel = "DIR")
    @Nullable
    String home;

    @Option(names = "--work", paramLabel = "DIR")
    @Nullable
    String work;

    @Mixin
    ProfileOutput output = new ProfileOutput();

    @Override
    int run(Console console) {
        PackageRef ref = PackageRef.parse(subject);
        String name = ref.name()
                .orElseThrow(() ->
                        new BehaviorLockException("--package names what was traced: write name@version, not a path"));
        Subject named = Subject.builder()
                .name(name)
                .version(ref.version().orElseThrow())
                .build();
        output.check();
        InputGuard.requireSpared(Collections.singletonList(trace), output.profile);
        SuppliedTrace supplied = SuppliedTrace.of(trace, named);
        supplied = home == null ? supplied : supplied.withHome(home);
        Evidence evidence = (work == null ? supplied : supplied.withWork(work)).evidence();
        StoredProfile stored = Engine.store().write(evidence, output.profile, output.trace);
        return output.announce(console, stored.profile());
    }
}
