package dev.behaviorlock.isolation.vm.machine;

import dev.behaviorlock.api.isolation.Feature;
import dev.behaviorlock.api.isolation.RunRequest;
import dev.behaviorlock.api.isolation.RunResult;
import dev.behaviorlock.api.isolation.Toolchain;
import dev.behaviorlock.isolation.support.Architecture;
import dev.behaviorlock.isolation.support.SandboxBackend;
import dev.behaviorlock.isolation.support.SelfTest;
import dev.behaviorlock.isolation.support.agent.Agent;
import dev.behaviorlock.isolation.support.agent.AgentRun;
import dev.behaviorlock.isolation.vm.guest.Guest;
import dev.behaviorlock.isolation.vm.guest.GuestStore;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Runs each workload in a fresh QEMU guest. Its options are {@code accel} ({@code kvm} or {@code tcg}), {@code image}
 * (the guest's name), {@code directory} (where guests are kept) and {@code qemu} (the program's path).
 */
public final class VmRunner extends SandboxBackend {
    static final String ID = "vm";
    static final String REBUILD = "build it again with: behaviorlock runner build --backend vm";

    private final Accelerator accelerator;
    private final Supplier<Hypervisor> host;
    private final Supplier<Guest> guest;

    /** Creates one for the default guest under KVM. */
    public VmRunner() {
        this(Map.of());
    }

    private VmRunner(Map<String, String> options) {
        super(ID, Set.of(Feature.GATEWAY), options, VmRunner::new, "accel", "directory", "image", "qemu");
        GuestStore store = new GuestStore(options.get("directory"));
        String qemu = pathOption("qemu");
        String name = GuestStore.checkedName(options.getOrDefault("image", GuestStore.DEFAULT));
        accelerator = Accelerator.named(options.getOrDefault("accel", Accelerator.KVM.id()));
        host = once(() -> Hypervisor.find(qemu, accelerator));
        guest = once(() -> store.open(name));
    }

    @Override
    public boolean isChosenOnlyByName() {
        return true;
    }

    @Override
    protected Toolchain describe() {
        Guest booted = guest.get();
        String qemu = "QEMU " + host.get().version() + " " + accelerator.id();
        String linux =
                "Linux " + booted.release() + " sha256:" + booted.kernel().sha256();
        return booted.facts()
                .toolchain()
                .backend(ID)
                .backendVersion(qemu + ", " + linux + ", initramfs sha256:"
                        + booted.initramfs().sha256())
                .image(booted.id())
                .architecture(Architecture.X86_64.machine())
                .searchPath(booted.searchDirectories())
                .build();
    }

    @Override
    protected RunResult selfTest() throws InterruptedException {
        // Nobody should build a guest only to learn that KVM is missing.
        host.get().kvmGroup(Hypervisor.KVM);
        RunRequest request = Agent.selfTest(Architecture.X86_64, guest.get().facts());
        return SelfTest.check(execute(request, true), REBUILD);
    }

    @Override
    protected RunResult execute(RunRequest request, boolean probed) throws InterruptedException {
        AgentRun run = new AgentRun(Architecture.X86_64, request, guest.get().searchDirectories());
        return run.in(
                () -> VirtualMachine.boot(host.get(), guest.get(), request, run.mounts, accelerator.bootTime),
                VirtualMachine.ENFORCEMENT.report(request.capabilities(), probed, accelerator.id()));
    }
}
