package dev.behaviorlock.rules;

import dev.behaviorlock.api.phase.ForcedArguments;
import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.profile.BehaviorType;
import dev.behaviorlock.api.profile.Capture;
import java.util.List;
import java.util.regex.Pattern;

/** Folds what makes one act look like many, and what the normalizer leaves as it is. */
final class VaryingParts {
    private static final Pattern TEMPORARY_SOCKET =
            Pattern.compile("unix:\\$TMP/.*|\\$TMP/.*\\.(?:sock|socket|pipe|ipc)");

    /**
     * Returns a behavior without the version of an installed package in an option such as {@code --service=0.25.0}. In a run
     * with our arguments, their spelling in a command line goes too, and the pid in a temporary socket's name.
     */
    static Behavior fold(Behavior behavior, ObservedRun run) {
        if (!behavior.decoys().stream().allMatch(ForcedArguments::isArgument)) {
            return behavior;
        }
        if (behavior.type().equals(BehaviorType.PROCESS_EXEC)) {
            List<String> arguments = behavior.arguments().stream()
                    .map(argument -> withoutVersion(argument, run.capture()))
                    .map(argument -> run.isExercised() ? ForcedArguments.inOneSpelling(argument) : argument)
                    .toList();
            return behavior.toBuilder().arguments(arguments).build();
        }
        return run.isExercised() && TEMPORARY_SOCKET.matcher(behavior.target()).matches()
                ? behavior.toBuilder()
                        .target(behavior.target().replaceAll("[0-9]+", "<id>"))
                        .build()
                : behavior;
    }

    private static String withoutVersion(String argument, Capture capture) {
        String[] option = argument.split("=", 2);
        boolean isVersion = option.length == 2
                && option[0].startsWith("--")
                && capture.packages().stream()
                        .anyMatch(installed -> installed.version().equals(option[1]));
        return isVersion ? option[0] + "=<version>" : argument;
    }
}
