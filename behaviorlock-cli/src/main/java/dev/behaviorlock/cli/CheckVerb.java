package dev.behaviorlock.cli;

import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.npm.BehaviorLock;

final class CheckVerb extends ProjectVerb {

    @Override
    int run(Console console) {
        return run(console, ReviewLevel.MEDIUM, BehaviorLock::check);
    }
}
