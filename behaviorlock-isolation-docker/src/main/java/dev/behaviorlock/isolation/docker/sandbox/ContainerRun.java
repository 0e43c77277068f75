package dev.behaviorlock.isolation.docker.sandbox;

import dev.behaviorlock.api.isolation.OutputFile;
import dev.behaviorlock.api.isolation.RequestRefusedException;
import dev.behaviorlock.api.isolation.RunOutcome;
import dev.behaviorlock.api.isolation.RunRequest;
import dev.behaviorlock.api.isolation.RunResult;
import dev.behaviorlock.isolation.docker.engine.Container;
import dev.behaviorlock.isolation.docker.engine.EngineException;
import dev.behaviorlock.isolation.support.RunMonitor;
import dev.behaviorlock.isolation.support.Supervisor;
import dev.behaviorlock.isolation.support.SystemFiles;
import dev.behaviorlock.isolation.support.Tracer;
import dev.behaviorlock.isolation.support.gateway.GatewayHost;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One run. Its containers are gone when it returns or throws, and the workload starts only in a checked one. */
final class ContainerRun {
    private static final Duration START = Duration.ofSeconds(60);
    private static final Duration END = Duration.ofSeconds(30);

    private final ResolvedImage runway;
    private final RunRequest request;
    private final Mounts mounts;
    private final Map<String, String> roots;
    private @Nullable Container relay;
    private @Nullable GatewayHost gateway;
    private boolean released;

    ContainerRun(ResolvedImage runway, RunRequest request) {
        this.runway = runway;
        this.request = request;
        this.mounts = Mounts.of(request.capabilities(), runway.image().searchPath());
        this.roots = mounts.identities();
    }

    RunResult run(boolean probed) throws InterruptedException {
        Map<String, Object> specification =
                Specification.sandbox(runway.runnable(), runway.architecture(), request, mounts);
        try (RunMonitor monitor = new RunMonitor(request)) {
            List<OutputFile> outputs = List.of();
            if (!monitor.isStopped()) {
                try {
                    outputs = contain(specification, monitor);
                } catch (EngineException e) {
                    if (!released) {
                        throw e;
                    }
                    monitor.stop(RunOutcome.BACKEND_FAILURE, e.problem());
                }
            }
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            return monitor.result(gateway == null ? List.of() : gateway.denials())
                    .outputs(outputs)
                    .connections(gateway == null ? List.of() : gateway.connections())
                    .enforcement(Checks.report(request.capabilities(), probed))
                    .build();
        }
    }

    private List<OutputFile> contain(Map<String, Object> specification, RunMonitor monitor)
            throws InterruptedException {
        Container container = new Container(runway.engine(), specification);
        Link link = new Link(container, request, monitor);
        try {
            try {
                prepare(container, link, monitor);
                if (!monitor.isStopped()) {
                    link.release(Supervisor.plan(runway.architecture(), request, SystemFiles.WORKLOAD_ID));
                    released = true;
                }
                monitor.awaitEnd(link::measure);
            } catch (IOException e) {
                // Only a container that is lost fails here, and its state tells why.
                link.end(END);
                explainLoss(container, link, monitor);
                return List.of();
            }
            if (!link.end(END)) {
                explainLoss(container, link, monitor);
            }
            if (!monitor.drain(END)) {
                monitor.stop(RunOutcome.TRACE_INCOMPLETE, "the trace's sink does not take it");
            }
            return link.outputs();
        } catch (InterruptedException e) {
            monitor.stop(RunOutcome.CANCELLED, "the thread was interrupted");
            throw e;
        } finally {
            try (container) {
                closeGateway();
            } finally {
                link.abandon();
                monitor.drain(Duration.ofSeconds(1));
            }
        }
    }

    private void prepare(Container container, Link link, RunMonitor monitor) throws IOException, InterruptedException {
        long supervisor = monitor.awaitReady(START);
        if (supervisor == 0) {
            throw new IOException("the supervisor did not get ready");
        }
        Checks.verify(link.inspect(supervisor, mounts), request.capabilities().limits(), mounts.scratch(), roots);
        if (request.gateway().isPresent()) {
            relay = new Container(
                    runway.engine(),
                    Specification.relay(runway.runnable(), runway.architecture(), request, container.id()));
            gateway = new GatewayHost(request, monitor, relay.stdout(), relay.stdin());
            if (!gateway.awaitReady(START)) {
                throw new RequestRefusedException("the gateway's relay does not start in this engine: "
                        + relay.diagnostics() + "; run without a gateway");
            }
        }
        String failure = link.place();
        if (!failure.isEmpty() && !monitor.isStopped()) {
            throw new RequestRefusedException(failure);
        }
    }

    private void explainLoss(Container container, Link link, RunMonitor monitor) {
        String said = container.diagnostics().isEmpty() ? "it said nothing" : container.diagnostics();
        try {
            if (link.isBroken() && runway.engine().wasKilledForMemory(container.id())) {
                monitor.exceedMemory();
            }
        } catch (EngineException e) {
            said = e.problem();
        }
        if (!released && !monitor.isStopped()) {
            throw new EngineException(
                    "the tracer does not start in the image: " + said,
                    "use an image with perl, strace " + Tracer.OLDEST
                            + " or later and node, such as that of: behaviorlock runner build");
        }
        if (link.isBroken()) {
            monitor.stop(RunOutcome.BACKEND_FAILURE, "the container was lost: " + said);
        } else {
            monitor.stop(RunOutcome.TRACE_INCOMPLETE, "the rest of the trace did not arrive in time");
        }
    }

    private void closeGateway() {
        if (gateway != null) {
            gateway.close();
        }
        if (relay != null) {
            relay.close();
        }
    }
}
