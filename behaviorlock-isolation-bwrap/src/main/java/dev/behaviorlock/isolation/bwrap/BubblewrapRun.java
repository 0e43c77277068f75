package dev.behaviorlock.isolation.bwrap;

import dev.behaviorlock.api.isolation.Capabilities;
import dev.behaviorlock.api.isolation.Input;
import dev.behaviorlock.api.isolation.OutputFile;
import dev.behaviorlock.api.isolation.RequestRefusedException;
import dev.behaviorlock.api.isolation.RunOutcome;
import dev.behaviorlock.api.isolation.RunRequest;
import dev.behaviorlock.api.isolation.RunResult;
import dev.behaviorlock.isolation.support.Diagnostics;
import dev.behaviorlock.isolation.support.EnforcementTable;
import dev.behaviorlock.isolation.support.Grants;
import dev.behaviorlock.isolation.support.Incidents;
import dev.behaviorlock.isolation.support.Programs;
import dev.behaviorlock.isolation.support.RunMonitor;
import dev.behaviorlock.isolation.support.SetupException;
import dev.behaviorlock.isolation.support.Supervisor;
import dev.behaviorlock.isolation.support.Workers;
import dev.behaviorlock.isolation.support.gateway.GatewayHost;
import java.io.FileInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One run, from the launch to the clean-up. The workload is released only after the sandbox has been verified. */
final class BubblewrapRun {
    private static final Duration START = Duration.ofSeconds(60);
    private static final Duration END = Duration.ofSeconds(15);

    private static final EnforcementTable ENFORCEMENT =
            new EnforcementTable(BubblewrapRunner.ID, BubblewrapRun.class.getResourceAsStream("enforcement.json"));

    private final HostSetup host;

    private final RunRequest request;
    private final Capabilities capabilities;

    private @Nullable Process relay;
    private @Nullable GatewayHost gateway;
    private Libc.@Nullable Descriptor supervisorHandle;

    BubblewrapRun(HostSetup host, RunRequest request) {
        this.host = host;

        this.request = request;
        this.capabilities = request.capabilities();
    }

    /** The report calls the guards tested if the backend was {@code probed}. */
    RunResult run(boolean useCgroups, boolean probed) throws InterruptedException {
        try {
            checkGrants();
            MountArguments layout = new MountArguments(host, capabilities);
            try (RunMonitor monitor = new RunMonitor(request);
                    ScratchDirectories scratch = new ScratchDirectories(layout)) {
                Process process = Launcher.start(host);

                try (Cgroups cgroups = useCgroups
                        ? Cgroups.create(capabilities.limits().memoryBytes(), process.pid(), host.isRoot())
                        : new Cgroups()) {
                    List<OutputFile> outputs = run(process, layout, monitor, cgroups, scratch);
                    String[] conditions = {host.isRoot() ? "root" : "", cgroups.memoryKind(), cgroups.cpuKind()};
                    return monitor.result()
                            .outputs(outputs)
                            .enforcement(ENFORCEMENT.report(capabilities, probed, conditions))
                            .build();
                }
            }
        } catch (IOException e) {
            Workers.checkInterrupt();
            throw Remedies.explain(String.valueOf(e.getMessage()), Path.of("/"));
        }
    }

    private void checkGrants() throws IOException {
        Grants.check(capabilities);
        if (host.isRoot()) {
            DroppedUser.requireAccess(capabilities);
        }
    }

    private List<OutputFile> run(
            Process process, MountArguments layout, RunMonitor monitor, Cgroups cgroups, ScratchDirectories scratch)
            throws IOException, InterruptedException {
        Watchdog watchdog;
        try {
            long supervisor = launch(process, layout, monitor, cgroups);
            watchdog = new Watchdog(capabilities.limits(), cgroups, scratch, monitor, supervisor);
            Libc.require();
            supervisorHandle = Libc.openProcess(supervisor);
            new SandboxCheck(Path.of("/proc/" + supervisor)).all(process.pid(), layout);
            Incidents.require(cgroups.hold(supervisor), "it is outside its cgroup");
            if (!host.canSizeTmpfs() && !layout.scratch.isEmpty()) {
                scratch.resize(host, supervisor, capabilities.limits().diskBytes());
            }
            scratch.hold(supervisor);
            String pipes = "/proc/" + supervisor + "/fd/";
            monitor.readOutput(
                    new FileInputStream(pipes + Supervisor.STDOUT), new FileInputStream(pipes + Supervisor.STDERR));
            if (request.gateway().isPresent()) {
                openGateway(monitor, supervisor);
            }
            place(layout, scratch, monitor, watchdog);
            if (!monitor.isStopped()) {
                Supervisor.plan(host.architecture(), request, 0).sendTo(process.getOutputStream());
            }
            monitor.awaitEnd(watchdog);
        } catch (InterruptedException e) {
            monitor.stop(RunOutcome.CANCELLED, "the thread was interrupted");
            throw e;
        } finally {
            tearDown(process, monitor);
        }
        Workers.checkInterrupt();
        return outputs(monitor, scratch, watchdog);
    }

    private long launch(Process process, MountArguments layout, RunMonitor monitor, Cgroups cgroups)
            throws IOException, InterruptedException {
        Diagnostics diagnostics = new Diagnostics(process);
        monitor.readTrace(process.getInputStream());
        Launcher.orders(host, request, layout, cgroups).sendTo(process.getOutputStream());
        long began = System.nanoTime();
        if (monitor.awaitReady(START) != 0) {
            return Launcher.supervisorBelow(process.pid());
        }
        boolean late = System.nanoTime() - began >= START.toNanos();
        Workers.kill(process);
        checkGrants();
        if (cgroups.memoryKills() > 0) {
            throw new RequestRefusedException("the memory limit is too small to start a sandbox; raise it");
        }
        if (late && diagnostics.text().isBlank()) {
            throw new SetupException(
                    "the sandbox was not ready after " + START.toSeconds() + " seconds",
                    "try again when the machine is less busy");
        }
        throw Remedies.explain(diagnostics.text(), Path.of("/"));
    }

    private void openGateway(RunMonitor monitor, long supervisor) throws IOException, InterruptedException {
        Process process = Programs.startPerl(
                host.perl(), GatewayHost.relayArguments(host.architecture(), request, supervisor, host.droppedUser()));
        relay = process;
        Diagnostics diagnostics = new Diagnostics(process);
        gateway = new GatewayHost(request, monitor, process.getInputStream(), process.getOutputStream(), 1);
        if (!gateway.awaitReady(START)) {
            Workers.kill(process);
            throw new RequestRefusedException("the gateway's relay did not start on this host: " + diagnostics.text()
                    + "; run without a gateway, or " + Remedies.DOCKER);
        }
    }

    private void place(MountArguments layout, ScratchDirectories scratch, RunMonitor monitor, Watchdog watchdog)
            throws IOException, InterruptedException {
        // This refuses an output that lies in no scratch directory.
        request.outputs().keySet().forEach(layout::scratchHolding);

        InputPlacer placer = new InputPlacer(scratch, host.isRoot(), monitor::isStopped);
        for (Input input : request.inputs()) {
            try {
                placer.place(input);
            } catch (IOException e) {
                Workers.checkInterrupt();
                watchdog.checkCounters();
                if (monitor.isStopped()) {
                    return;
                }
                throw new RequestRefusedException(
                        "the input " + input.path() + " cannot be placed: " + e.getMessage(), e);
            }
        }
        watchdog.checkCounters();
    }

    /** Killing pid 1 takes every process in the sandbox with it, and the tracer ends after it has shown that. */
    private void tearDown(Process tracer, RunMonitor monitor) {
        if (supervisorHandle != null) {
            supervisorHandle.kill();
            supervisorHandle.close();
        }
        boolean drained = supervisorHandle != null && monitor.drain(END);
        Workers.kill(tracer);
        if (!drained && !monitor.drain(END)) {
            monitor.stop(RunOutcome.TRACE_INCOMPLETE, "the trace's sink stopped taking it");
        }
        if (gateway != null) {
            gateway.close();
        }
        if (relay != null) {
            Workers.kill(relay);
        }
    }

    private List<OutputFile> outputs(RunMonitor monitor, ScratchDirectories scratch, Watchdog watchdog)
            throws InterruptedException {

        try {
            watchdog.checkCounters();
            // Without the supervisor's end in the trace, a process might still be changing the files.
            if (monitor.hasSupervisorEnded()) {
                return scratch.collect(request.outputs(), monitor);
            }
        } catch (IOException e) {
            Workers.checkInterrupt();
            monitor.stop(RunOutcome.BACKEND_FAILURE, "the outputs could not be read: " + e.getMessage());
        }
        return List.of();
    }
}
