package dev.behaviorlock.cli;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.isolation.docker.RunnerImages;
import org.junit.jupiter.api.Assumptions;

/** The Docker image that has what bubblewrap has. */
final class TestImage {
    private static String id;

    private TestImage() {}

    /** Builds it once. Without an engine the calling test is skipped, or in CI fails. */
    static synchronized String id() throws InterruptedException {
        try {
            if (id == null) {
                id = RunnerImages.ofDefaultEngine()
                        .build(RunnerImages.Contents.COMPILERS, "behaviorlock-test:compilers");
            }
            return id;
        } catch (BehaviorLockException e) {
            Assumptions.assumeTrue("true".equals(System.getenv("CI")), e.getMessage());
            throw e;
        }
    }
}
