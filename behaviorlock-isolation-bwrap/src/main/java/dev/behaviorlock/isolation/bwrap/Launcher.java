package dev.behaviorlock.isolation.bwrap;

import dev.behaviorlock.api.isolation.Capabilities;
import dev.behaviorlock.api.isolation.HostObject;
import dev.behaviorlock.api.isolation.RequestRefusedException;
import dev.behaviorlock.api.isolation.RunRequest;
import dev.behaviorlock.isolation.support.Message;
import dev.behaviorlock.isolation.support.Scripts;
import dev.behaviorlock.isolation.support.Supervisor;
import dev.behaviorlock.isolation.support.Tracer;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Starts the chain from the launcher through strace and bubblewrap to the supervisor. */
final class Launcher {
    private static final int READ = 4;
    private static final int WRITE = 2;
    private static final int SEARCH = 1;

    private Launcher() {}

    /** The process dies with the thread that calls this, so that thread must wait for it. */
    static Process perl(Host host, List<String> arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(host.perl().toString()));
        command.addAll(arguments);
        ProcessBuilder builder = new ProcessBuilder(command).directory(new File("/"));
        builder.environment().clear();
        return builder.start();
    }

    /** Returns a process that waits for its {@link #orders}, and then becomes the tracer. */
    static Process start(Host host) throws IOException {
        return perl(
                host,
                List.of("-e", Scripts.program(host.architecture(), Launcher.class.getResourceAsStream("launch.pl"))));
    }

    static byte[] orders(Host host, RunRequest request, Layout layout, Cgroups cgroups) throws IOException {
        List<String> tracer = new ArrayList<>(List.of(host.strace().toString()));
        tracer.addAll(Tracer.arguments(request.traceSink().isPresent(), !cgroups.boundsMemory()));
        tracer.addAll(List.of("-o", "/proc/self/fd/1", "--"));
        List<String> sandbox = new ArrayList<>(List.of(host.bwrap().toString()));
        sandbox.addAll(layout.arguments());
        sandbox.addAll(List.of("--", host.perl().toString()));
        sandbox.addAll(Supervisor.arguments(host.architecture(), true));
        return new Message()
                .add(ProcessHandle.current().pid())
                .add(host.isRoot() ? Host.WORKLOAD_ID : 0)
                .add(host.isRoot() && !canReach(layout.sources()) ? 1 : 0)
                .add(Scripts.read(Launcher.class.getResourceAsStream("join.pl")))
                .addList(cgroups.entrances())
                .addList(tracer)
                .addList(sandbox)
                .toBytes();
    }

    /** Refuses a grant that was replaced, or that would give the dropped user nothing. */
    static void checkGrants(Host host, Capabilities capabilities) throws IOException {
        checkGrants(host, capabilities.readOnlyRoots(), READ);
        checkGrants(host, capabilities.devices(), READ);
        checkGrants(host, capabilities.writableRoots(), WRITE);
        checkGrants(host, capabilities.unixSockets(), WRITE);
    }

    private static void checkGrants(Host host, List<HostObject> objects, int access) throws IOException {
        for (HostObject object : objects) {
            if (!object.isAt(object.realPath())) {
                throw replaced(object);
            }
            if (host.isRoot() && !allows(object.realPath(), access)) {
                throw new RequestRefusedException("under root the workload is user " + Host.WORKLOAD_ID
                        + ", who cannot " + (access == READ ? "read " : "write ") + object.realPath()
                        + "; change its owner or its mode");
            }
        }
    }

    static RequestRefusedException replaced(HostObject object) {
        return new RequestRefusedException(
                object.realPath() + " is no longer the object that was granted; grant it again if that is intended");
    }

    private static boolean canReach(List<Path> sources) throws IOException {
        for (Path source : sources) {
            for (Path parent = source.getParent(); parent != null; parent = parent.getParent()) {
                if (!allows(parent, SEARCH)) {
                    return false;
                }
            }
        }
        return true;
    }

    private static boolean allows(Path path, int access) throws IOException {
        int mode = (Integer) Files.getAttribute(path, "unix:mode");
        boolean owner = Files.getAttribute(path, "unix:uid").equals(Host.WORKLOAD_ID);
        boolean group = Files.getAttribute(path, "unix:gid").equals(Host.WORKLOAD_ID);
        return (mode >> (owner ? 6 : group ? 3 : 0) & access) != 0;
    }
}
