package dev.behaviorlock.isolation.docker.sandbox;

import dev.behaviorlock.isolation.docker.engine.Container;
import dev.behaviorlock.isolation.docker.engine.DockerEngine;
import dev.behaviorlock.isolation.support.EnforcementTable;
import dev.behaviorlock.isolation.support.SetupException;
import dev.behaviorlock.isolation.support.Tracer;
import dev.behaviorlock.isolation.support.agent.AgentRun;
import dev.behaviorlock.isolation.support.agent.Enclosure;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The container of one run, and the one beside it that holds the gateway's relay. */
final class SandboxContainer implements Enclosure {
    static final EnforcementTable ENFORCEMENT =
            new EnforcementTable(DockerRunner.ID, SandboxContainer.class.getResourceAsStream("enforcement.json"));

    private final DockerEngine engine;
    private final String image;
    private final AgentRun run;
    private final Map<String, String> roots;
    private final Container container;
    private @Nullable Container relay;

    SandboxContainer(DockerEngine engine, String image, AgentRun run) {
        this.engine = engine;
        this.image = image;
        this.run = run;
        this.roots = run.mounts.identities();
        this.container = new Container(engine, ContainerSettings.sandbox(image, run, engine.isPodman()));
    }

    @Override
    public String name() {
        return "the container";
    }

    @Override
    public Streams agent() {
        return container.streams();
    }

    @Override
    public void verify(Map<String, String> facts) {
        ContainerCheck.verify(
                facts, run.request.capabilities().limits(), run.mounts.scratch(), roots, engine.isPodman());
    }

    @Override
    public Streams startRelay() {
        relay = new Container(engine, ContainerSettings.relay(image, run, container.id()));
        return relay.streams();
    }

    @Override
    public String diagnostics() {
        return (container.diagnostics() + " " + (relay == null ? "" : relay.diagnostics())).strip();
    }

    @Override
    public boolean wasKilledForMemory() {
        return engine.wasKilledForMemory(container.id());
    }

    @Override
    public SetupException didNotStart(String said) {
        return new SetupException(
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
