package dev.behaviorlock.rules;

import dev.behaviorlock.api.phase.ForcedArguments;
import dev.behaviorlock.api.profile.BehaviorType;
import java.util.List;
import java.util.Set;

/** Recognizes, by its text in the trace, a path, host or program that came whole from an argument of a forced call. */
final class ArgumentTargets {
    private static final Set<String> LOOPBACK = Set.of("::1", "0.0.0.0", "::", "localhost");
    /** Where a relative or an absolute path of ours begins. */
    private static final Set<String> BASES = Set.of("$WORK", "$TMP", "");

    private static final String UNIX = "unix:";

    static boolean isOurs(JudgedAct act) {
        // A program that was written during the run has the package's content, whatever its name.
        if (act.has("cut")
                || act.has("overflow")
                || (act.has("written") && act.behavior().outcome().equals("success"))
                || act.isUnresolved()) {
            return false;
        }
        if (act.is(BehaviorType.PROCESS_EXEC)) {
            return isProgram(act);
        }
        if (act.isOnPath()) {
            // A link's arguments hold the path that it leads to, already folded.
            return (isPath(act.target()) || isDirectoryForLetter(act))
                    && act.behavior().arguments().stream()
                            .map(ForcedArguments::inOneSpelling)
                            .allMatch(ArgumentTargets::isPath);
        }
        if (!NetworkQuestions.isTraffic(act)) {
            return false;
        }
        if (act.target().startsWith(UNIX)) {
            return isPath(act.target().substring(UNIX.length()));
        }
        String host = NetworkQuestions.host(act.target());
        return ForcedArguments.isHost(host)
                || (isLoopback(host)
                        && ForcedArguments.isPort(
                                act.target().substring(act.target().lastIndexOf(':') + 1)));
    }

    static boolean isLoopback(String host) {
        return LOOPBACK.contains(host) || host.matches("127(\\.[0-9]{1,3}){3}");
    }

    /** The caller chose a path when it chose the first name in it: what lies below, or has a prefix or a suffix, is the caller's too. */
    private static boolean isPath(String path) {
        List<String> names = PathSpellings.split(path);
        return names.size() > 1
                && BASES.contains(names.get(0))
                && (ForcedArguments.isStartOf(names.get(1)) || ForcedArguments.isPartOf(names.get(1)));
    }

    /** Code that expects a list of directories goes through our text letter by letter. */
    private static boolean isDirectoryForLetter(JudgedAct act) {
        return act.does("mkdir") && act.target().matches("\\$WORK/[" + ForcedArguments.TEXT + "]");
    }

    /** What a shell goes on to do is judged act by act. */
    private static boolean isProgram(JudgedAct act) {
        List<String> arguments = act.behavior().arguments();
        if (StandardLists.SHELLS.contains(PathSpellings.name(act.target()))
                && arguments.size() == 2
                && arguments.get(0).equals("-c")) {
            String command = ForcedArguments.inOneSpelling(arguments.get(1));
            String program = command.split(" ", -1)[0].replaceAll("[\"']", "");
            return ForcedArguments.isSpelling(command)
                    || ((ForcedArguments.isSpelling(program)
                                    || isPath(program)
                                    || program.startsWith(ForcedArguments.ORIGIN + "/"))
                            && command.matches("[^;&|<>`(\\n]*"));
        }
        return ForcedArguments.isSpelling(act.target())
                || isPath(act.target())
                || (act.does("search") && ForcedArguments.isFirstWord(act.target()));
    }
}
