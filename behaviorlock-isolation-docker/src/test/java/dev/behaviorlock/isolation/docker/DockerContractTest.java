package dev.behaviorlock.isolation.docker;

import dev.behaviorlock.api.isolation.IsolatedRunner;
import dev.behaviorlock.isolation.docker.sandbox.DockerRunner;
import dev.behaviorlock.isolation.tck.IsolatedRunnerContract;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;

class DockerContractTest extends IsolatedRunnerContract {
    @BeforeAll
    static void buildImage() {
        TestEngine.image(RunnerImages.Contents.MINIMAL);
    }

    @Override
    protected IsolatedRunner runner() {
        return new DockerRunner().configure(Map.of("image", TestEngine.tag(RunnerImages.Contents.MINIMAL)));
    }

    @Override
    protected List<String> leftovers() {
        return TestEngine.containers();
    }
}
