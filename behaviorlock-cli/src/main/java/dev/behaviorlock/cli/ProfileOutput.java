package dev.behaviorlock.cli;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.isolation.Toolchain;
import dev.behaviorlock.api.profile.Capture;
import dev.behaviorlock.api.profile.Profile;
import dev.behaviorlock.report.NoticeWording;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where a command stores its one profile. */
final class ProfileOutput {
    @Option(names = "--output", paramLabel = "PROFILE", required = true)
    Path profile = Path.of("");

    @Option(names = "--evidence-output", paramLabel = "FILE")
    @Nullable
    Path trace;

    void check() {
        if (Console.isStandardOutput(profile)) {
            throw new BehaviorLockException(
                    "a profile cannot go to standard output, since its evidence is stored beside it. Give --output a file.");
        }
        if (trace != null
                && trace.toAbsolutePath()
                        .normalize()
                        .equals(profile.toAbsolutePath().normalize())) {
            throw new BehaviorLockException(
                    "--output and --evidence-output are the same file. Give the trace another.");
        }
    }

    /** Says what was stored, and returns the exit code. */
    int announce(Console console, Profile stored) {
        Capture capture = stored.capture();
        String madeBy = capture.toolchain()
                .map(Toolchain::backend)
                .orElse(capture.provenance().id());
        console.line("wrote %s: %s, %s phase, %s, %d behaviors"
                .formatted(
                        profile,
                        stored.subject(),
                        capture.phase(),
                        madeBy,
                        stored.behaviors().size()));
        Stream.concat(capture.gaps().stream(), stored.coverage().gaps().stream())
                .distinct()
                .forEach(gap -> console.line("not observed: " + NoticeWording.text(gap)));
        if (stored.isComplete()) {
            return 0;
        }
        console.error("the profile is incomplete (%s). %s"
                .formatted(capture.outcome().id(), capture.outcomeDetail())
                .strip());
        return Cli.FAILED;
    }
}
