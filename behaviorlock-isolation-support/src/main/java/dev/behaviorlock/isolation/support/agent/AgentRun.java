package dev.behaviorlock.isolation.support.agent;

import dev.behaviorlock.api.isolation.EnforcementReport;
import dev.behaviorlock.api.isolation.OutputFile;
import dev.behaviorlock.api.isolation.RequestRefusedException;
import dev.behaviorlock.api.isolation.RunOutcome;
import dev.behaviorlock.api.isolation.RunRequest;
import dev.behaviorlock.api.isolation.RunResult;
import dev.behaviorlock.isolation.support.Architecture;
import dev.behaviorlock.isolation.support.RunMonitor;
import dev.behaviorlock.isolation.support.SetupException;
import dev.behaviorlock.isolation.support.Supervisor;
import dev.behaviorlock.isolation.support.SystemFiles;
import dev.behaviorlock.isolation.support.Workers;
import dev.behaviorlock.isolation.support.gateway.GatewayHost;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One run. Its enclosure is gone when it returns or throws, and the workload starts only in a checked one. */
public final class AgentRun {
    private static final Duration START = Duration.ofSeconds(60);
    private static final Duration END = Duration.ofSeconds(30);

    public final Architecture architecture;
    public final RunRequest request;
    public final Mounts mounts;
    private @Nullable GatewayHost gateway;
    private boolean released;

    /** Starts the enclosure of one run. */
    public interface Starter {
        Enclosure start() throws InterruptedException;
    }

    /** Refuses grants that overlap the image's system directories or its search path. */
    public AgentRun(Architecture architecture, RunRequest request, List<String> searchPath) {
        this.architecture = architecture;
        this.request = request;
        this.mounts = Mounts.of(request.capabilities(), searchPath);
    }

    /** Runs the request. A {@link SetupException} means that the workload never started. */
    public RunResult in(Starter starter, EnforcementReport enforcement) throws InterruptedException {
        try (RunMonitor monitor = new RunMonitor(request)) {
            List<OutputFile> outputs = List.of();
            if (!monitor.isStopped()) {
                try {
                    outputs = runIn(starter.start(), monitor);
                } catch (SetupException e) {
                    if (!released) {
                        throw e;
                    }
                    monitor.stop(RunOutcome.BACKEND_FAILURE, e.problem());
                }
            }
            Workers.checkInterrupt();
            return monitor.result().outputs(outputs).enforcement(enforcement).build();
        }
    }

    private List<OutputFile> runIn(Enclosure enclosure, RunMonitor monitor) throws InterruptedException {
        Duration end = END.multipliedBy(enclosure.slowdown());
        AgentConnection link = new AgentConnection(enclosure.agent(), request, monitor, enclosure.slowdown());
        try {
            try {
                prepare(enclosure, link, monitor);
                if (!monitor.isStopped()) {
                    link.release(Supervisor.plan(architecture, request, SystemFiles.WORKLOAD_ID));
                    released = true;
                }
                monitor.awaitEnd(link::measure, link::nanosSinceRelease);
            } catch (IOException e) {
                // Only an enclosure that is lost fails here, and its state tells why.
                link.end(END);
                explainLoss(enclosure, link, monitor);
                return List.of();
            }
            if (!link.end(monitor.isStopped() ? END : end)) {
                explainLoss(enclosure, link, monitor);
                link.abandon();
            }
            if (!monitor.drain(END)) {
                monitor.stop(RunOutcome.TRACE_INCOMPLETE, "the trace's sink does not take it");
            }
            return link.outputs();
        } catch (InterruptedException e) {
            monitor.stop(RunOutcome.CANCELLED, "the thread was interrupted");
            throw e;
        } finally {
            try (enclosure) {
                if (gateway != null) {
                    gateway.close();
                }
            } finally {
                link.abandon();
                monitor.drain(Duration.ofSeconds(1));
            }
        }
    }

    private void prepare(Enclosure enclosure, AgentConnection link, RunMonitor monitor)
            throws IOException, InterruptedException {
        Duration start = START.multipliedBy(enclosure.slowdown());
        long supervisor = monitor.awaitReady(start);
        if (supervisor == 0) {
            throw new IOException("the supervisor did not get ready");
        }
        enclosure.verify(link.inspect(supervisor, mounts));
        if (request.gateway().isPresent()) {
            Enclosure.Streams relay = enclosure.startRelay();
            gateway = new GatewayHost(request, monitor, relay.from(), relay.to(), enclosure.slowdown());
            if (!gateway.awaitReady(start)) {
                throw new RequestRefusedException("the gateway's relay does not start in " + enclosure.name() + ": "
                        + enclosure.diagnostics() + "; run without a gateway");
            }
        }
        String failure = link.place();
        if (!failure.isEmpty() && !monitor.isStopped()) {
            throw new RequestRefusedException(failure);
        }
    }

    private void explainLoss(Enclosure enclosure, AgentConnection link, RunMonitor monitor) {
        String said;
        try {
            if (link.isBroken() && enclosure.wasKilledForMemory()) {
                monitor.exceedMemory();
            }
            said = (link.violation() + " " + enclosure.diagnostics()).strip();
        } catch (SetupException e) {
            said = e.problem();
        }
        said = said.isEmpty() ? "it said nothing" : said;
        if (!released && !monitor.isStopped()) {
            throw enclosure.didNotStart(said);
        }
        if (link.isBroken()) {
            monitor.stop(RunOutcome.BACKEND_FAILURE, enclosure.name() + " was lost: " + said);
        } else {
            monitor.stop(RunOutcome.TRACE_INCOMPLETE, "the rest of the trace did not arrive in time");
        }
    }
}
