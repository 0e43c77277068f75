package dev.behaviorlock.cli;

import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.npm.BehaviorLock;
import picocli.CommandLine.Command;

@Command(
        description = "Exit with 1 if a dependency does anything, from the level medium, beyond behaviorlock.lock.",
        footer = """

                Without --phase, it observes as behaviorlock.lock was observed.

                Example:
                  behaviorlock check --format sarif --output check.sarif""")
final class CheckVerb extends ProjectVerb {

    @Override
    int run(Console console) {
        return run(console, ReviewLevel.MEDIUM, BehaviorLock::check);
    }
}
