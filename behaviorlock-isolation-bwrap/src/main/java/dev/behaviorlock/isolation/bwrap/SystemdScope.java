package dev.behaviorlock.isolation.bwrap;

import dev.behaviorlock.isolation.support.ProcessStatus;
import dev.behaviorlock.isolation.support.Programs;
import dev.behaviorlock.isolation.support.Workers;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/**
 * A cgroup that systemd has handed over for one run: root gets it from the system's manager, others from their own.
 * systemd removes it as soon as it is empty, counters and all, so an idle process stays in it until it is closed.
 */
final class SystemdScope implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    /** Ends with its input, and so with the JVM. A terminal's interrupt is for the JVM, which then closes this. */
    private static final String KEEPER = "trap '' INT; echo; read -r line";

    /** The D-Bus call that takes a unit, a cgroup in it, and a list of processes. */
    private static final String ATTACH =
            "call org.freedesktop.systemd1 /org/freedesktop/systemd1 org.freedesktop.systemd1.Manager AttachProcessesToUnit ssau";

    private final String unit;
    private final String manager;
    private final Process keeper;

    /** Throws where systemd offers none. */
    SystemdScope(String name, boolean isRoot) throws IOException {
        // A systemd outside this pid namespace would take our process ids for those of other processes.
        if (!ProcessStatus.read(Path.of("/proc/1/comm")).strip().equals("systemd")) {
            throw new IOException("systemd does not run this system");
        }
        unit = name + ".scope";
        manager = isRoot ? "--system" : "--user";
        String options = "--scope --quiet --collect --no-ask-password --property=Delegate=yes --unit=" + unit;
        keeper = start("systemd-run", options, "--description=BehaviorLock sandbox", "/bin/sh", "-c", KEEPER);
        require(keeper, () -> keeper.getInputStream().read() == '\n');
    }

    long keeper() {
        return keeper.pid();
    }

    /** Moves a process to a cgroup in the scope. A user cannot do that alone, since a login's cgroup is root's. */
    void adopt(long pid, String cgroup) throws IOException {
        Process call = start("busctl", ATTACH, unit, "/" + cgroup, "1", Long.toString(pid));
        require(call, () -> call.waitFor() == 0);
        end(call);
    }

    private Process start(String name, String spacedOptions, String... arguments) throws IOException {
        Path program = Programs.find(name, Programs.SYSTEM, List.of())
                .orElseThrow(() -> new IOException(name + " is not installed"));
        List<String> command = new ArrayList<>(List.of(program.toString(), manager));
        command.addAll(ProcessStatus.split(spacedOptions));
        command.addAll(List.of(arguments));
        return Programs.command(command.toArray(String[]::new)).start();
    }

    /** Ends the process and throws, unless it shows in time that it has succeeded. */
    private static void require(Process process, Callable<Boolean> succeeds) throws IOException {
        try {
            if (!Workers.within(PATIENCE, succeeds)) {
                throw new IOException("systemd refused");
            }
        } catch (IOException e) {
            end(process);
            throw e;
        }
    }

    private static void end(Process process) {
        Workers.kill(process);
        // This closes its pipes.
        process.destroy();
    }

    @Override
    public void close() {
        end(keeper);
    }
}
