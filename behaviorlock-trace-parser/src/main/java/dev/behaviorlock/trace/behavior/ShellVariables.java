package dev.behaviorlock.trace.behavior;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The environment variables that a command line has a shell expand, or {@code printenv} print. */
final class ShellVariables {
    /** A shell's own variables are written in lower case, by a convention that only npm's do not follow. */
    private static final String NAME = "([A-Z_][A-Z0-9_]+|npm_\\w+)(?!\\w)";

    private static final Pattern EXPANSION = Pattern.compile("\\$(?:\\{[#!]?)?" + NAME);
    private static final Pattern EVALUATES = Pattern.compile("\\b(?:eval|trap)\\b|<<");

    /** @param command the program's name and its arguments */
    static Set<String> namedBy(String executable, List<String> command) {
        Set<String> names = new TreeSet<>();
        List<String> arguments = command.subList(Math.min(1, command.size()), command.size());
        if (executable.equals("printenv")) {
            arguments.stream().filter(argument -> argument.matches(NAME)).forEach(names::add);
        } else if (InterpreterCommand.isShell(executable)
                && InterpreterCommand.of(executable, command).inline()) {
            arguments.forEach(argument -> expanded(argument, names));
        }
        return names;
    }

    private static void expanded(String text, Set<String> names) {
        // With these, even what stands in single quotes may be expanded.
        boolean quotesProtect = !EVALUATES.matcher(text).find();
        Matcher expansion = EXPANSION.matcher(text);
        boolean inDoubleQuotes = false;
        for (int at = 0; at < text.length(); at++) {
            char c = text.charAt(at);
            if (c == '$' && expansion.region(at, text.length()).lookingAt()) {
                names.add(expansion.group(1));
            } else if (c == '"') {
                inDoubleQuotes = !inDoubleQuotes;
            } else if (c == '\\' && quotesProtect) {
                at++;
            } else if (c == '\'' && quotesProtect && !inDoubleQuotes) {
                at = Math.max(at, text.indexOf('\'', at + 1));
            } else if (c == '#'
                    && quotesProtect
                    && !inDoubleQuotes
                    && (at == 0 || Character.isWhitespace(text.charAt(at - 1)))) {
                int end = text.indexOf('\n', at);
                at = end < 0 ? text.length() : end;
            }
        }
    }
}
