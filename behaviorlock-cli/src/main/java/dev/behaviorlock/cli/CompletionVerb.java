package dev.behaviorlock.cli;

import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(description = "Print the completion script for bash and zsh.", footer = """

                Example:
                  behaviorlock completion > ~/.local/share/bash-completion/completions/behaviorlock""")
final class CompletionVerb extends Verb {
    @Override
    int run(Console console) {
        console.out().print(AutoComplete.bash("behaviorlock", Cli.commandLine("")));
        return 0;
    }
}
