package dev.behaviorlock.isolation.vm.machine;

import dev.behaviorlock.api.isolation.Limits;
import dev.behaviorlock.api.isolation.RunRequest;
import dev.behaviorlock.isolation.support.Architecture;
import dev.behaviorlock.isolation.support.Diagnostics;
import dev.behaviorlock.isolation.support.EnforcementTable;
import dev.behaviorlock.isolation.support.Incidents;
import dev.behaviorlock.isolation.support.PerlMessage;
import dev.behaviorlock.isolation.support.PerlScripts;
import dev.behaviorlock.isolation.support.Programs;
import dev.behaviorlock.isolation.support.SetupException;
import dev.behaviorlock.isolation.support.SystemFiles;
import dev.behaviorlock.isolation.support.Workers;
import dev.behaviorlock.isolation.support.agent.Agent;
import dev.behaviorlock.isolation.support.agent.Enclosure;
import dev.behaviorlock.isolation.support.agent.Mounts;
import dev.behaviorlock.isolation.support.gateway.GatewayHost;
import dev.behaviorlock.isolation.vm.guest.Guest;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeoutException;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** The guest of one run. It dies with the thread that boots it, so that thread must also close it. */
final class VirtualMachine implements Enclosure {

    static final EnforcementTable ENFORCEMENT =
            new EnforcementTable(VmRunner.ID, VirtualMachine.class.getResourceAsStream("enforcement.json"));

    private static final int SEED_BYTES = 32;
    private static final Duration EXIT = Duration.ofSeconds(30);

    /** What the guest prints at its end if its memory limit killed a process. */
    private static final String KILLED_FOR_MEMORY = "a process was killed for memory";

    private static final String BROKEN_KVM = "KVM can be present and not work, as on a machine that is itself virtual:"
            + " use another machine, or " + Hypervisor.EMULATE;

    private final Accelerator accelerator;
    private final RunRequest request;
    private final Mounts mounts;
    private final Process process;
    private final Diagnostics console;

    private @Nullable Streams relay;

    private VirtualMachine(Hypervisor host, Guest guest, RunRequest request, Mounts mounts) {
        this.accelerator = host.accelerator();
        this.request = request;
        this.mounts = mounts;
        try {
            process = Programs.startPerl(host.perl(), QemuCommand.of(host, guest, request));
        } catch (IOException e) {
            throw new SetupException("QEMU cannot be started: " + e.getMessage(), "install perl-base");
        }
        console = new Diagnostics(process);
    }

    /** Returns a guest that has booted within the time, and has been told to start the agent. */
    static VirtualMachine boot(Hypervisor host, Guest guest, RunRequest request, Mounts mounts, Duration patience)
            throws InterruptedException {
        PerlMessage plan = plan(guest, request, mounts);
        VirtualMachine machine = new VirtualMachine(host, guest, request, mounts);
        try {
            machine.awaitBoot(plan, patience);
            return machine;
        } catch (InterruptedException | RuntimeException e) {
            machine.close();
            throw e;
        }
    }

    /** Returns what {@code enclose.pl} is to make. */
    private static PerlMessage plan(Guest guest, RunRequest request, Mounts mounts) {
        Architecture architecture = Architecture.X86_64;
        Limits limits = request.capabilities().limits();
        byte[] seed = new byte[SEED_BYTES];
        new SecureRandom().nextBytes(seed);
        List<String> files = new ArrayList<>();
        SystemFiles.texts().forEach((path, text) -> Collections.addAll(files, path, text));
        List<String> relay =
                request.gateway().isPresent() ? GatewayHost.relayArguments(architecture, request, 0, 0) : List.of();
        return new PerlMessage()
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
                .addList(relay);
    }

    private void awaitBoot(PerlMessage plan, Duration patience) throws InterruptedException {
        long deadline = System.nanoTime() + patience.toNanos();
        try {
            await('L', deadline);
            String descriptors = "/proc/" + process.pid() + "/fd/";
            relay = new Streams(
                    new FileInputStream(descriptors + QemuCommand.FROM_RELAY),
                    new FileOutputStream(descriptors + QemuCommand.TO_RELAY));
            process.getOutputStream().write(0);
            process.getOutputStream().flush();
            await('B', deadline);
            // boot.pl becomes the program in the first message, which reads the plan.
            String enclose =
                    PerlScripts.program(Architecture.X86_64, VirtualMachine.class.getResourceAsStream("enclose.pl"));
            new PerlMessage().add("-e").add(enclose).sendTo(process.getOutputStream());
            plan.sendTo(process.getOutputStream());
        } catch (IOException e) {
            Workers.checkInterrupt();
            String said = diagnostics();
            if (e.getCause() instanceof TimeoutException) {
                String late =
                        "the guest did not boot under " + accelerator.id() + " within " + patience.toSeconds() + " s. ";
                throw new SetupException(
                        (late + said).strip(),
                        accelerator == Accelerator.KVM ? BROKEN_KVM : "try again when this machine is less busy");
            }
            throw didNotStart(said.isEmpty() ? e.toString() : said);
        }
    }

    /** Waits for the one byte by which the launcher, or the guest, says that it is there. */
    private void await(char sign, long deadline) throws IOException {
        if (Workers.within(Duration.ofNanos(deadline - System.nanoTime()), process.getInputStream()::read) != sign) {
            throw new IOException("it ended without a word");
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
        Agent.verify(facts, mounts.scratch(), Agent.CAPABILITIES);
        Incidents.require(
                Agent.isLimited(facts, request.capabilities().limits()), "its memory and processes are not limited");
    }

    @Override
    public Streams startRelay() {
        return Objects.requireNonNull(relay);
    }

    @Override
    public String diagnostics() {
        return console.text();
    }

    @Override
    public boolean wasKilledForMemory() {

        return diagnostics().contains(KILLED_FOR_MEMORY);
    }

    @Override
    public SetupException didNotStart(String said) {
        String remedy = VmRunner.REBUILD;
        if (said.startsWith("bwrap: ")) {
            remedy = "QEMU is confined by bubblewrap: see what the doctor advises for the backend bwrap";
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
            console.awaitEnd(EXIT);
        }
        Workers.kill(process);
        // What the streams still hold has no reader any more.
        IOUtils.closeQuietly(process.getOutputStream(), process.getInputStream());
        if (relay != null) {
            IOUtils.closeQuietly(relay.from(), relay.to());
        }
    }
}
