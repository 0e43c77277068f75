package dev.behaviorlock.isolation.docker.sandbox;

import dev.behaviorlock.api.isolation.RunRequest;
import dev.behaviorlock.api.isolation.RunResult;
import dev.behaviorlock.isolation.docker.engine.Container;
import dev.behaviorlock.isolation.docker.engine.EngineException;
import dev.behaviorlock.isolation.support.SetupException;
import dev.behaviorlock.isolation.support.Tracer;
import dev.behaviorlock.isolation.support.agent.AgentRun;
import dev.behaviorlock.isolation.support.agent.Enclosure;
import dev.behaviorlock.isolation.support.agent.Mounts;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The container of one run, and the one beside it that holds the gateway's relay. */
final class SandboxContainer implements Enclosure {
    private final ResolvedImage image;
    private final RunRequest request;
    private final Mounts mounts;
    private final Map<String, String> roots;
    private final Container container;
    private @Nullable Container relay;

    private SandboxContainer(ResolvedImage image, RunRequest request, Mounts mounts) {
        this.image = image;
        this.request = request;
        this.mounts = mounts;
        this.roots = mounts.identities();
        this.container = new Container(image.engine(), Specification.sandbox(image, request, mounts));
    }

    /** Runs a request in a new container. The report calls the guards tested if the image was {@code probed}. */
    static RunResult run(ResolvedImage image, RunRequest request, boolean probed) throws InterruptedException {
        Mounts mounts = Mounts.of(request.capabilities(), image.image().searchPath());
        return new AgentRun(image.architecture(), request, mounts)
                .run(
                        () -> new SandboxContainer(image, request, mounts),
                        Checks.report(
                                request.capabilities(), probed, image.engine().isPodman()));
    }

    @Override
    public String name() {
        return "the container";
    }

    @Override
    public Streams agent() {
        return new Streams(container.stdout(), container.stdin());
    }

    @Override
    public void verify(Map<String, String> facts) {
        Checks.verify(
                facts,
                request.capabilities().limits(),
                mounts.scratch(),
                roots,
                image.engine().isPodman());
    }

    @Override
    public Streams startRelay() {
        relay = new Container(
                image.engine(), Specification.relay(image.runnable(), image.architecture(), request, container.id()));
        return new Streams(relay.stdout(), relay.stdin());
    }

    @Override
    public String diagnostics() {
        return (container.diagnostics() + " " + (relay == null ? "" : relay.diagnostics())).strip();
    }

    @Override
    public boolean wasKilledForMemory() {
        return image.engine().wasKilledForMemory(container.id());
    }

    @Override
    public SetupException didNotStart(String said) {
        return new EngineException(
                "the tracer does not start in the image: " + said,
                "use an image with perl, strace " + Tracer.OLDEST
                        + " or later and node, such as that of: behaviorlock runner build");
    }

    @Override
    public void close() {
        try (container) {
            if (relay != null) {
                relay.close();
            }
        }
    }
}
