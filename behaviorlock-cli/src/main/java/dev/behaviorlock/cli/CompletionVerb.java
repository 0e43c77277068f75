package dev.behaviorlock.cli;

import picocli.AutoComplete;

final class CompletionVerb extends Verb {
    @Override
    int run(Console console) {
        console.out().print(AutoComplete.bash("behaviorlock", Cli.commandLine("")));
        return 0;
    }
}
