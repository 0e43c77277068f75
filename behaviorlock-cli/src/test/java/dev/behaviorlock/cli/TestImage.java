package dev.behaviorlock.cli;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.isolation.docker.RunnerImages;
import dev.behaviorlock.isolation.tck.machine.Prerequisites;

/** The Docker image that has what bubblewrap has. */
final class TestImage {
    private static String id;

    private TestImage() {}

    /** Builds it once. Without an engine the calling test is skipped, or in CI fails. */
    static synchronized String id() throws InterruptedException {
        try {
            if (id == null) {
                id = new RunnerImages(null).build(RunnerImages.Contents.COMPILERS, "behaviorlock-test:compilers");
            }
            return id;
        } catch (BehaviorLockException e) {
            return Prerequisites.missing(e.getMessage());
        }
    }
}
