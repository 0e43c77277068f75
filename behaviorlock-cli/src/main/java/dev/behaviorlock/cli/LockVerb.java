package dev.behaviorlock.cli;

import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.npm.BehaviorLock;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "lock",
        description = "Accept what the project's dependencies do now, by writing behaviorlock.lock.",
        sortOptions = false,
        footer = {"", "Example:", "  behaviorlock lock && git diff behaviorlock.lock"})
final class LockVerb extends Verb {
    @Mixin
    ProjectOptions project = new ProjectOptions();

    @Override
    int run(Console console) {
        return project.run(console, ReviewLevel.NONE, BehaviorLock::lock);
    }
}
