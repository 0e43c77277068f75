package dev.behaviorlock.rules;

import dev.behaviorlock.api.phase.CodeBehaviors;
import dev.behaviorlock.api.profile.BehaviorType;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What the rules ask about programs. */
final class ProgramQuestions {
    private static final Set<String> MULTI_CALL = Set.of("busybox", "toybox");
    private static final Set<String> COMMAND_DIRECTORIES = Set.of("bin", "sbin", ".bin");
    private static final Pattern SHELL_OPERATOR = Pattern.compile("[|`;]|&&|[$<]\\(");
    private static final Pattern WORD_BREAK = Pattern.compile("[^\\w.-]+");

    static List<String> watched() {
        return Stream.concat(StandardLists.SHELLS.stream(), StandardLists.NETWORK_TOOLS.stream())
                .toList();
    }

    static boolean isWatched(JudgedAct act) {
        if (act.is(BehaviorType.FILESYSTEM_READ)) {
            return looksForNetworkTool(act);
        }
        if (!act.is(BehaviorType.PROCESS_EXEC)) {
            return false;
        }
        return isNetworkTool(act)
                || (StandardLists.SHELLS.contains(PathSpellings.name(act.target()))
                        && !act.run().isLauncher(act)
                        && !hasNewArguments(act));
    }

    static boolean isNewlyWritten(JudgedAct act) {
        return act.is(BehaviorType.PROCESS_EXEC)
                && act.has("written")
                && earlierRuns(act).noneMatch(ProgramRuns.Manner::written);
    }

    /** Returns whether it runs what may have come from the network: as text, as a file that it wrote, or through a pipe. */
    static boolean runsDownload(JudgedAct act) {
        if (act.is(CodeBehaviors.EVALUATE)) {
            return act.target().equals(CodeBehaviors.DOWNLOADED);
        }
        return (isNewlyWritten(act) && act.run().leakRoutes().includeNetwork(act))
                || (act.is(BehaviorType.PROCESS_EXEC)
                        && act.behavior().arguments().stream().anyMatch(ProgramQuestions::passesOnDownload));
    }

    /** As in {@code curl URL | sh}, {@code sh -c "$(curl URL)"} and {@code wget URL && sh FILE}. */
    private static boolean passesOnDownload(String command) {
        return SHELL_OPERATOR.matcher(command).find()
                && WORD_BREAK.splitAsStream(command).anyMatch(StandardLists.NETWORK_TOOLS::contains);
    }

    static boolean hasNewArguments(JudgedAct act) {
        return act.is(BehaviorType.PROCESS_EXEC) && earlierRuns(act).findAny().isPresent();
    }

    /** Returns the baseline's runs of this program, unless one of them is this very behavior. */
    private static Stream<ProgramRuns.Manner> earlierRuns(JudgedAct act) {
        boolean laterShell =
                !act.run().isLauncher(act) && StandardLists.SHELLS.contains(PathSpellings.name(act.target()));
        return act.oldVersionWithoutIt().filter(before -> !act.startsFurtherProgram()).stream()
                .flatMap(before -> before.programs().of(act).stream())
                .filter(run -> !(laterShell && run.launcher()));
    }

    private static boolean isNetworkTool(JudgedAct act) {
        String name = PathSpellings.name(act.target());
        List<String> arguments = act.behavior().arguments();
        return StandardLists.NETWORK_TOOLS.contains(
                MULTI_CALL.contains(name) && !arguments.isEmpty() ? arguments.get(0) : name);
    }

    /** {@code command -v curl} only inspects the file. A copy of it, or the loader running it, only reads it. */
    private static boolean looksForNetworkTool(JudgedAct act) {
        String name = PathSpellings.name(act.target());
        if (!StandardLists.NETWORK_TOOLS.contains(name)) {
            return false;
        }
        List<String> path = act.path().segments();
        return path.size() > 2
                && path.get(0).isEmpty()
                && COMMAND_DIRECTORIES.contains(path.get(path.size() - 2))
                && !act.run().started(act.owner(), name);
    }
}
