package dev.behaviorlock.isolation.vm.machine;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.behaviorlock.api.isolation.Limits;
import dev.behaviorlock.api.isolation.RunRequest;
import dev.behaviorlock.api.isolation.SecurityIncidentException;
import dev.behaviorlock.isolation.support.Architecture;
import dev.behaviorlock.isolation.support.Message;
import dev.behaviorlock.isolation.support.Scripts;
import dev.behaviorlock.isolation.support.SetupException;
import dev.behaviorlock.isolation.support.SystemFiles;
import dev.behaviorlock.isolation.support.Workers;
import dev.behaviorlock.isolation.support.agent.Agent;
import dev.behaviorlock.isolation.support.agent.Enclosure;
import dev.behaviorlock.isolation.support.agent.Mounts;
import dev.behaviorlock.isolation.support.gateway.GatewayHost;
import dev.behaviorlock.isolation.vm.guest.Guest;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** The guest of one run. It dies with the thread that boots it, so that thread must also close it. */
final class VirtualMachine implements Enclosure {
    private static final int MOST_DIAGNOSTICS = 2000;
    private static final int SEED_BYTES = 32;
    private static final Duration EXIT = Duration.ofSeconds(30);
    private static final Duration LAST_WORDS = Duration.ofSeconds(2);

    /** What the guest prints at its end if its memory limit killed a process. */
    private static final String KILLED_FOR_MEMORY = "a process was killed for memory";

    private final Accelerator accelerator;
    private final RunRequest request;
    private final Mounts mounts;
    private final Process process;
    private final ByteArrayOutputStream console = new ByteArrayOutputStream();
    private final Thread consoleReader;
    private @Nullable Streams relay;

    private VirtualMachine(Hypervisor host, Guest guest, RunRequest request, Mounts mounts) throws IOException {
        this.accelerator = host.accelerator();
        this.request = request;
        this.mounts = mounts;
        ProcessBuilder builder = new ProcessBuilder(QemuCommand.of(host, guest, request)).directory(new File("/"));
        builder.environment().clear();
        process = builder.start();
        consoleReader = Workers.start("console", this::readConsole);
    }

    /** Returns a guest that has booted within the time, and has been told to start the agent. */
    static VirtualMachine boot(Hypervisor host, Guest guest, RunRequest request, Mounts mounts, Duration patience)
            throws InterruptedException {
        byte[] plan = plan(guest, request, mounts);
        VirtualMachine machine;
        try {
            machine = new VirtualMachine(host, guest, request, mounts);
        } catch (IOException e) {
            throw new SetupException("QEMU cannot be started: " + e.getMessage(), "install perl-base");
        }
        boolean booted = false;
        try {
            machine.awaitBoot(plan, patience);
            booted = true;
            return machine;
        } finally {
            if (!booted) {
                machine.close();
            }
        }
    }

    /** Returns the program for {@code boot.pl} to become, and then what that program is to make. */
    private static byte[] plan(Guest guest, RunRequest request, Mounts mounts) {
        Architecture architecture = Architecture.X86_64;
        Limits limits = request.capabilities().limits();
        byte[] seed = new byte[SEED_BYTES];
        new SecureRandom().nextBytes(seed);
        List<String> files = new ArrayList<>();
        SystemFiles.texts().forEach((path, text) -> Collections.addAll(files, path, text));
        ByteArrayOutputStream plan = new ByteArrayOutputStream();
        plan.writeBytes(new Message()
                .add("-e")
                .add(Scripts.program(architecture, VirtualMachine.class.getResourceAsStream("enclose.pl")))
                .toBytes());
        plan.writeBytes(new Message()
                .add(seed)
                .add(SystemFiles.HOST_NAME)
                .add(limits.memoryBytes())
                .add(Agent.processes(limits))
                .add(Agent.descriptors(limits))
                .add(Agent.CAPABILITIES)
                .add(Agent.scratchOptions(limits))
                .add(guest.searchPath())
                .add(KILLED_FOR_MEMORY)
                .addList(files)
                .addList(mounts.scratch())
                .addList(Agent.arguments(architecture, request))
                .addList(
                        request.gateway().isPresent()
                                ? GatewayHost.relayArguments(architecture, request, 0, 0)
                                : List.of())
                .toBytes());
        return plan.toByteArray();
    }

    private void awaitBoot(byte[] plan, Duration patience) throws InterruptedException {
        long deadline = System.nanoTime() + patience.toNanos();
        try {
            await('L', deadline);
            String descriptors = "/proc/" + process.pid() + "/fd/";
            relay = new Streams(
                    new FileInputStream(descriptors + QemuCommand.FROM_RELAY),
                    new FileOutputStream(descriptors + QemuCommand.TO_RELAY));
            send(new byte[1]);
            await('B', deadline);
            send(plan);
        } catch (TimeoutException e) {
            throw new SetupException(
                    ("the guest did not boot under " + accelerator.id() + " within " + patience.toSeconds() + " s. "
                                    + diagnostics())
                            .strip(),
                    accelerator == Accelerator.KVM
                            ? "KVM can be present and not work, as on a machine that is itself virtual: use another machine, or "
                                    + Hypervisor.EMULATE
                            : "try again when this machine is less busy");
        } catch (IOException | ExecutionException e) {
            Workers.join(consoleReader, LAST_WORDS);
            throw didNotStart(diagnostics().isEmpty() ? e.toString() : diagnostics());
        }
    }

    /** Waits for the one byte by which the launcher, or the guest, says that it is there. */
    private void await(char sign, long deadline)
            throws IOException, InterruptedException, ExecutionException, TimeoutException {
        FutureTask<Integer> reading = new FutureTask<>(process.getInputStream()::read);
        Workers.start("boot", reading);
        if (reading.get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS) != sign) {
            throw new IOException("it ended without a word");
        }
    }

    private void send(byte[] bytes) throws IOException {
        process.getOutputStream().write(bytes);
        process.getOutputStream().flush();
    }

    private void readConsole() {
        try (InputStream in = process.getErrorStream()) {
            for (int next; console.size() < MOST_DIAGNOSTICS && (next = in.read()) >= 0; ) {
                console.write(next);
            }
            in.transferTo(OutputStream.nullOutputStream());
        } catch (IOException e) {
            // The machine is gone, and what it said until then is kept.
        }
    }

    @Override
    public String name() {
        return "the guest";
    }

    @Override
    public Streams agent() {
        return new Streams(process.getInputStream(), process.getOutputStream());
    }

    @Override
    public void verify(Map<String, String> facts) {
        Agent.breach(facts, mounts.scratch()).ifPresent(VirtualMachine::fail);
        if (!Agent.isLimited(facts, request.capabilities().limits())) {
            fail("its memory and processes are not limited");
        }
    }

    static void fail(String breach) {
        throw new SecurityIncidentException("the sandbox in the guest is not as asked: " + breach
                + ". Nothing untrusted ran. Do not use this guest until you know why");
    }

    @Override
    public Streams startRelay() {
        return Objects.requireNonNull(relay);
    }

    @Override
    public String diagnostics() {
        return console.toString(UTF_8).strip().replaceAll("\\p{C}+", " ");
    }

    @Override
    public boolean wasKilledForMemory() {
        Workers.join(consoleReader, LAST_WORDS);
        return diagnostics().contains(KILLED_FOR_MEMORY);
    }

    @Override
    public SetupException didNotStart(String said) {
        String remedy = "build it again with: behaviorlock runner build --backend vm";
        if (said.startsWith("bwrap: ")) {
            remedy = "QEMU is confined by bubblewrap: see what 'behaviorlock doctor --backend bwrap' advises";
        } else if (accelerator == Accelerator.KVM) {
            remedy += "; or " + Hypervisor.EMULATE;
        }
        return new SetupException("the guest does not start: " + said, remedy);
    }

    @Override
    public int slowdown() {
        return accelerator.slowdown;
    }

    @Override
    public void close() {
        // bubblewrap ends once it has reaped QEMU, and the console's stream with it.
        List<ProcessHandle> inside = process.descendants().toList();
        inside.forEach(ProcessHandle::destroyForcibly);
        if (!inside.isEmpty()) {
            Workers.join(consoleReader, EXIT);
        }
        Workers.kill(process);
        List<Closeable> streams = new ArrayList<>(List.of(process.getOutputStream(), process.getInputStream()));
        if (relay != null) {
            Collections.addAll(streams, relay.from(), relay.to());
        }
        for (Closeable stream : streams) {
            try {
                stream.close();
            } catch (IOException e) {
                // What it still held has no reader any more.
            }
        }
    }
}
