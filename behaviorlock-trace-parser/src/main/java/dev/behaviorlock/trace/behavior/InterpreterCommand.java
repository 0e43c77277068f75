package dev.behaviorlock.trace.behavior;

import dev.behaviorlock.trace.fold.NodeConventions;
import java.util.List;
import java.util.Set;

/**
 * What a command line has an interpreter run.
 *
 * @param entry the script's path, the option that introduces an inline script, or an empty string
 */
record InterpreterCommand(boolean node, boolean inline, String entry) {
    private static final Set<String> SHELLS = Set.of("sh", "dash", "bash", "ash", "zsh", "ksh");
    private static final Set<String> OTHERS = Set.of("python", "perl", "ruby", "php", "bun", "deno");
    private static final Set<String> INLINE = Set.of("-e", "-p", "-pe", "--eval", "--print", "-c", "-E", "-");
    private static final Set<String> WITH_VALUE = Set.of("-o", "-W", "-X");

    static boolean isShell(String executable) {
        return SHELLS.contains(executable);
    }

    static InterpreterCommand of(String executable, List<String> command) {
        int end = executable.length();
        while (end > 0 && (Character.isDigit(executable.charAt(end - 1)) || executable.charAt(end - 1) == '.')) {
            end--;
        }
        String name = executable.substring(0, end);
        boolean node = NodeConventions.isNode(name);
        boolean shell = SHELLS.contains(name);
        if (!node && !shell && !OTHERS.contains(name)) {
            return new InterpreterCommand(false, false, "");
        }
        int i = 1;
        while (i < command.size()) {
            String argument = command.get(i);
            if (!argument.startsWith("-")) {
                return new InterpreterCommand(node, false, argument);
            }
            if (shell
                    ? !argument.startsWith("--") && argument.contains("c")
                    : INLINE.contains(argument) || argument.startsWith("--eval=")) {
                return new InterpreterCommand(
                        node, true, shell ? "-c" : argument.startsWith("--eval") ? "-e" : argument);
            }
            i += WITH_VALUE.contains(argument) || NodeConventions.OPTIONS_WITH_VALUE.contains(argument) ? 2 : 1;
        }
        return new InterpreterCommand(node, true, "-");
    }
}
