package dev.behaviorlock.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/**
 * One command, named in {@link Verbs} and described in {@code help.properties}. It throws a {@code BehaviorLockException}
 * for exit code 2 and one line on standard error.
 */
@Command(sortOptions = false)
abstract class Verb {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true)
    boolean help;

    @Option(names = "--experimental", hidden = true)
    boolean experimental;

    /** Returns the exit code. */
    abstract int run(Console console);
}
