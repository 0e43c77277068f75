package dev.behaviorlock.cli;

import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.npm.BehaviorLock;
import picocli.CommandLine.Command;

@Command(description = "Accept what the project's dependencies do now, by writing behaviorlock.lock.", footer = """

                Example:
                  behaviorlock lock && git diff behaviorlock.lock""")
final class LockVerb extends ProjectVerb {

    @Override
    int run(Console console) {
        return run(console, ReviewLevel.NONE, BehaviorLock::lock);
    }
}
