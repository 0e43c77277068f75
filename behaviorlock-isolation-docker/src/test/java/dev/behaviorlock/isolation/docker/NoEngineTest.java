package dev.behaviorlock.isolation.docker;

import dev.behaviorlock.api.isolation.IsolatedRunner;
import dev.behaviorlock.isolation.docker.sandbox.DockerRunner;
import dev.behaviorlock.isolation.tck.FailClosedContract;
import java.util.Map;

class NoEngineTest extends FailClosedContract {
    @Override
    protected IsolatedRunner runner() {
        return new DockerRunner().configure(Map.of("host", "unix:///absent/docker.sock"));
    }
}
