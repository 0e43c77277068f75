package dev.behaviorlock.cli;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.phase.PhaseDefinition;
import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.engine.Mode;
import dev.behaviorlock.engine.Policy;
import dev.behaviorlock.engine.policy.PhaseChoice;
import dev.behaviorlock.npm.BehaviorLock;
import dev.behaviorlock.npm.PackageRef;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of every command that observes packages. */
class RunOptions {
    @Mixin
    PolicyOption policy = new PolicyOption();

    @Mixin
    SandboxOptions sandbox = new SandboxOptions();

    @Option(names = "--phase", paramLabel = "PHASE")
    @Nullable
    String phase;

    @Option(names = "--mode", paramLabel = "MODE")
    @Nullable
    Mode mode;

    @Option(names = "--sinkhole")
    boolean sinkhole;

    @Option(names = "--deep")
    boolean deep;

    @Option(names = "--before", paramLabel = "DATE")
    @Nullable
    String before;

    @Option(names = "--offline")
    boolean offline;

    @Option(names = "--no-cache")
    boolean noCache;

    @Option(names = "--quiet")
    boolean quiet;

    /** Returns the phases that {@code --phase} names. */
    static List<Phase> phases(String name) {
        if (name.equalsIgnoreCase("all")) {
            return PhaseDefinition.SCRIPTS_AND_IMPORT;
        }
        List<String> names = List.of(name.toLowerCase(Locale.ROOT).split(",", -1));
        List<Phase> phases = PhaseChoice.named(names, false).phases();
        if (phases.size() != names.size()) {
            throw new BehaviorLockException("--phase cannot be '" + name + "'. The phases are "
                    + PhaseDefinition.names() + "; all names the first two.");
        }
        return phases;
    }

    /** Returns the {@code --policy} file's policy, or the standard one, with the options applied. */
    Policy policy() {
        return applyTo(policy.read());
    }

    /** Does the same with a project's own policy, if it has one, in place of the standard one. */
    Policy policy(Supplier<Optional<Policy>> ofProject) {
        return policy.file != null ? policy() : applyTo(ofProject.get().orElseGet(Policy::standard));
    }

    void refuseDate() {
        if (before != null) {
            throw new BehaviorLockException(
                    "--before does not apply, since the lockfile pins every version. Leave it out.");
        }
    }

    Policy applyTo(Policy base) {
        Policy.Builder changed = sandbox.applyTo(base).toBuilder();
        if (sinkhole || deep) {
            changed.sinkhole(true);
        }
        if (deep && phase != null) {
            throw new BehaviorLockException(
                    "--deep chooses the phases itself. Leave out --phase, or use --phase with --sinkhole.");
        }
        if (deep || phase != null) {
            changed.phases(phase == null ? PhaseDefinition.DEEP : phases(phase));
        }
        if (mode != null) {
            changed.mode(mode);
        }
        return changed.build();
    }

    BehaviorLock.Builder builder(Console console, Policy chosen) {
        BehaviorLock.Builder builder = BehaviorLock.builder()
                .policy(chosen)
                .environment(console.environment())
                .offline(offline)
                .reuseObservations(!noCache);
        if (!quiet) {
            builder.listener(new Progress(console, false));
        }
        return before == null ? builder : builder.before(time(before));
    }

    /** Also reads the current directory's {@code .npmrc}, unless that could be one of the packages' own. */
    BehaviorLock.Builder builder(Console console, Policy chosen, List<PackageRef> analyzed) {
        Path here = Path.of("").toAbsolutePath();
        boolean ownedByPackage =
                analyzed.stream().flatMap(ref -> ref.path().stream()).anyMatch(path -> contains(path, here));
        return ownedByPackage
                ? builder(console, chosen)
                : builder(console, chosen).project(here);
    }

    private static boolean contains(Path directory, Path other) {
        try {
            return other.toRealPath().startsWith(directory.toRealPath());
        } catch (IOException e) {
            return true;
        }
    }

    private static Instant time(String text) {
        try {
            return text.contains("T")
                    ? OffsetDateTime.parse(text).toInstant()
                    : LocalDate.parse(text).atStartOfDay(ZoneOffset.UTC).toInstant();
        } catch (DateTimeParseException e) {
            throw new BehaviorLockException(
                    "--before cannot be '" + text + "'. Write 2026-06-01 or 2026-06-01T12:00:00Z.", e);
        }
    }
}
