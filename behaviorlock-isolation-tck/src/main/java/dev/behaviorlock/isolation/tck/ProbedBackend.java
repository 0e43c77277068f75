package dev.behaviorlock.isolation.tck;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import dev.behaviorlock.api.isolation.Availability;
import dev.behaviorlock.api.isolation.Input;
import dev.behaviorlock.api.isolation.IsolatedRunner;
import dev.behaviorlock.api.isolation.Toolchain;
import dev.behaviorlock.api.text.Resources;
import dev.behaviorlock.isolation.tck.machine.Prerequisites;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** A probed backend, and the means to run the kit's workloads on it. */
final class ProbedBackend {
    static final long MIB = 1 << 20;
    static final String WORKLOADS = "/work/workloads.js";
    static final String CALLS = "/work/calls";

    final IsolatedRunnerContract contract;
    final IsolatedRunner runner;
    final Availability availability;
    private @Nullable Input calls;

    ProbedBackend(IsolatedRunnerContract contract) {
        this.contract = contract;
        this.runner = contract.runner();
        this.availability = runner.probe();
    }

    Toolchain toolchain() {
        return availability.toolchain().orElseThrow();
    }

    String node() {
        return Objects.requireNonNull(toolchain().tools().get("node"), "the toolchain has no node")
                .path();
    }

    /** Starts a plan whose first step is one of the workloads. */
    PlannedRun plan(String... workload) {
        return new PlannedRun(this).then(workload);
    }

    /** Starts a plan whose first step is one of the raw system calls. */
    PlannedRun calling(String name) throws InterruptedException {
        return new PlannedRun(this).input(calls()).command(CALLS, name);
    }

    /** Stops a test whose workload would harm the host's processes if it could see them. */
    void requireOwnProcesses() throws Exception {
        requireOwnNamespaces(plan("identity").run(), "pid");
    }

    /** Two kernels number their namespaces alike, so a virtual machine must show that it has a kernel of its own. */
    void requireOwnNamespaces(FinishedRun identity, String... kinds) throws IOException {
        if (contract.virtualMachines(ProcessHandle.current()).isPresent()) {
            String boot = Files.readString(Path.of("/proc/sys/kernel/random/boot_id"));
            assertNotEquals(boot.strip(), identity.fact("boot"), "the kernel is the host's");
            return;
        }
        for (String kind : kinds) {
            String hosts =
                    Files.readSymbolicLink(Path.of("/proc/self/ns", kind)).toString();
            assertNotEquals(hosts, identity.fact(kind), "the " + kind + " namespace is the host's");
        }
    }

    /** Returns the host's processes that hold a workload of this JVM with the token among its arguments. */
    List<Long> processes(String token) {
        return contract.virtualMachines(ProcessHandle.current())
                .map(machines -> machines.stream().map(ProcessHandle::pid).toList())
                .orElseGet(() -> HostView.processes(token));
    }

    /** Waits for the workload {@code idle TOKEN} of a plan in this JVM, and returns the host's process that holds it. */
    long awaitIdle(PlannedRun plan, String token) throws Exception {
        return awaitIdle(ProcessHandle.current(), token, () -> plan.hasTraced(token));
    }

    /** The same in any JVM. Inside a virtual machine only the trace shows that the workload has started. */
    long awaitIdle(ProcessHandle jvm, String token, Callable<Boolean> traced) throws Exception {
        if (contract.virtualMachines(jvm).isPresent()) {
            HostView.await("the workload to start", HostView.BOOT, traced);
            List<ProcessHandle> machines = contract.virtualMachines(jvm).orElseThrow();
            assertEquals(1, machines.size(), "the number of virtual machines for one run");
            return machines.get(0).pid();
        }
        String command = String.join("\0", node(), WORKLOADS, "idle", token, "");
        List<Long> found = new ArrayList<>();
        HostView.await(
                "the workload to start",
                HostView.PATIENCE,
                () -> found.addAll(HostView.processes(token).stream()
                        .filter(pid -> HostView.read(pid, "cmdline").equals(command))
                        .toList()));
        return found.get(0);
    }

    /** Stops a test whose workload would address something other than the sandbox if it had the host's network. */
    void requireOwnNetwork() throws Exception {
        assertEquals("lo", plan("identity").run().fact("interfaces"), "the sandbox has a network interface");
    }

    /** Returns text that occurs nowhere else. */
    static String token() {
        return "tck" + UUID.randomUUID().toString().replace("-", "");
    }

    private synchronized Input calls() throws InterruptedException {
        try {
            calls = calls == null ? Input.file(CALLS, compile(), 0755) : calls;
            return calls;
        } catch (IOException e) {
            return Prerequisites.missing("the test kit needs a working C compiler named cc: " + e.getMessage());
        }
    }

    private static byte[] compile() throws IOException, InterruptedException {
        // The source is a file, because writing to the pipe of a compiler that has failed would hide what it said.
        Path source = Files.createTempFile("tck-calls", ".c");
        Path program = Files.createTempFile("tck-calls", "");
        try {
            Files.writeString(source, Resources.text(ProbedBackend.class.getResourceAsStream("calls.c")));
            String options = "cc -O1 -static -nostdlib -ffreestanding -fno-stack-protector -fno-pie -no-pie -o";
            List<String> command = new ArrayList<>(List.of(options.split(" ")));
            command.addAll(List.of(program.toString(), source.toString()));
            Process compiler =
                    new ProcessBuilder(command).redirectErrorStream(true).start();
            String said = new String(compiler.getInputStream().readAllBytes(), UTF_8);
            if (compiler.waitFor() != 0) {
                throw new IOException(said);
            }
            return Files.readAllBytes(program);
        } finally {
            Files.deleteIfExists(source);
            Files.deleteIfExists(program);
        }
    }
}
