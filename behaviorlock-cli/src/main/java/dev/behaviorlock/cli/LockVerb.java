package dev.behaviorlock.cli;

import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.npm.BehaviorLock;

final class LockVerb extends ProjectVerb {

    @Override
    int run(Console console) {
        return run(console, ReviewLevel.NONE, BehaviorLock::lock);
    }
}
