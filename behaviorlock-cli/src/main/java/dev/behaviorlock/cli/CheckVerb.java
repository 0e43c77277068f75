package dev.behaviorlock.cli;

import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.npm.BehaviorLock;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "check",
        description = "Exit with 1 if a dependency does anything, from the level medium, beyond behaviorlock.lock.",
        sortOptions = false,
        footer = {
            "",
            "Without --phase, it observes as behaviorlock.lock was observed.",
            "",
            "Example:",
            "  behaviorlock check --format sarif --output check.sarif"
        })
final class CheckVerb extends Verb {
    @Mixin
    ProjectOptions project = new ProjectOptions();

    @Override
    int run(Console console) {
        return project.run(console, ReviewLevel.MEDIUM, BehaviorLock::check);
    }
}
