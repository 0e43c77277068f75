package dev.behaviorlock.isolation.bwrap;

import dev.behaviorlock.api.isolation.RunRequest;
import dev.behaviorlock.api.text.Resources;
import dev.behaviorlock.isolation.support.Incidents;
import dev.behaviorlock.isolation.support.PerlMessage;
import dev.behaviorlock.isolation.support.PerlScripts;
import dev.behaviorlock.isolation.support.ProcessStatus;
import dev.behaviorlock.isolation.support.Programs;
import dev.behaviorlock.isolation.support.Supervisor;
import dev.behaviorlock.isolation.support.Tracer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Starts the chain from the launcher through strace and bubblewrap to the supervisor. */
final class Launcher {
    /** Returns a process that waits for its {@link #orders}, and then starts the tracer. */
    static Process start(HostSetup host) throws IOException {
        return Programs.startPerl(
                host.perl(),
                List.of(
                        "-e",
                        PerlScripts.program(host.architecture(), Launcher.class.getResourceAsStream("launch.pl"))));
    }

    /** Returns the host's number for the supervisor, the one process at the end of the launcher's chain. */
    static long supervisorBelow(long launcher) throws IOException {
        long pid = launcher;
        for (List<String> children = childrenOf(pid); !children.isEmpty(); children = childrenOf(pid)) {
            Incidents.require(children.size() == 1, "it has more than one process");
            pid = Long.parseLong(children.get(0));
        }
        return pid;
    }

    private static List<String> childrenOf(long pid) throws IOException {
        Path listed = Path.of("/proc/" + pid + "/task/" + pid + "/children");
        if (Files.exists(listed)) {
            return ProcessStatus.split(ProcessStatus.read(listed));
        }
        return ProcessHandle.of(pid).stream()
                .flatMap(ProcessHandle::children)
                .map(child -> Long.toString(child.pid()))
                .toList();
    }

    static PerlMessage orders(HostSetup host, RunRequest request, MountArguments layout, Cgroups cgroups)
            throws IOException {
        List<String> tracer = new ArrayList<>(List.of(host.strace().toString()));
        tracer.addAll(Tracer.arguments(request.traceSink().isPresent(), !cgroups.boundsMemory()));
        tracer.addAll(List.of("-o", "/proc/self/fd/1", "--"));
        List<String> sandbox = new ArrayList<>(List.of(host.bwrap().toString()));
        sandbox.addAll(layout.arguments);
        sandbox.addAll(List.of("--", host.perl().toString()));
        sandbox.addAll(Supervisor.arguments(host.architecture()));
        return new PerlMessage()
                .add(ProcessHandle.current().pid())
                .add(host.droppedUser())
                .add(host.isRoot() && !DroppedUser.canReach(layout.sources) ? 1 : 0)
                .add(Resources.text(Launcher.class.getResourceAsStream("join.pl")))
                .addList(cgroups.entrances())
                .addList(tracer)
                .addList(sandbox);
    }
}
