package dev.behaviorlock.isolation.vm.machine;

import dev.behaviorlock.api.isolation.Availability;
import dev.behaviorlock.api.isolation.Feature;
import dev.behaviorlock.api.isolation.IsolatedRunner;
import dev.behaviorlock.api.isolation.IsolationUnavailableException;
import dev.behaviorlock.api.isolation.RequestRefusedException;
import dev.behaviorlock.api.isolation.RunRequest;
import dev.behaviorlock.api.isolation.RunResult;
import dev.behaviorlock.api.isolation.Toolchain;
import dev.behaviorlock.isolation.support.Architecture;
import dev.behaviorlock.isolation.support.SetupException;
import dev.behaviorlock.isolation.support.agent.AgentProbe;
import dev.behaviorlock.isolation.support.agent.AgentRun;
import dev.behaviorlock.isolation.support.agent.Mounts;
import dev.behaviorlock.isolation.vm.guest.Guest;
import dev.behaviorlock.isolation.vm.guest.GuestStore;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Runs each workload in a fresh QEMU guest. Its options are {@code accel} ({@code kvm} or {@code tcg}), {@code image}
 * (the guest's name), {@code directory} (where guests are kept) and {@code qemu} (the program's path).
 */
public final class VmRunner implements IsolatedRunner {
    static final String ID = "vm";

    private static final List<String> OPTIONS = List.of("accel", "directory", "image", "qemu");

    private final Map<String, String> options;
    private final Accelerator accelerator;
    private final GuestStore store;
    private final String name;
    private @Nullable Guest guest;
    private @Nullable Hypervisor host;
    private volatile boolean probed;

    /** Creates one for the default guest under KVM. */
    public VmRunner() {
        this(Map.of());
    }

    private VmRunner(Map<String, String> options) {
        this.options = options;
        this.store = new GuestStore(options.get("directory"));
        if (!options.getOrDefault("qemu", "/").startsWith("/")) {
            throw new RequestRefusedException("the option qemu must be an absolute path");
        }
        this.accelerator = Accelerator.named(options.getOrDefault("accel", Accelerator.KVM.id()));
        this.name = GuestStore.checkedName(options.getOrDefault("image", GuestStore.DEFAULT));
    }

    @Override
    public String id() {
        return ID;
    }

    @Override
    public boolean isChosenOnlyByName() {
        return true;
    }

    @Override
    public IsolatedRunner configure(Map<String, String> changes) {
        for (String option : changes.keySet()) {
            if (!OPTIONS.contains(option)) {
                throw new RequestRefusedException(
                        "the vm backend has the options " + String.join(", ", OPTIONS) + ", not " + option);
            }
        }
        Map<String, String> merged = new HashMap<>(options);
        merged.putAll(changes);
        return new VmRunner(merged);
    }

    @Override
    public Optional<Toolchain> toolchain() {
        try {
            return Optional.of(describe());
        } catch (SetupException e) {
            return Optional.empty();
        }
    }

    @Override
    public Availability probe() {
        try {
            // Nobody should build a guest only to learn that KVM is missing.
            host().kvmGroup(Hypervisor.KVM);
            RunResult result = run(AgentProbe.request(Architecture.X86_64, guest().facts()), true);
            AgentProbe.breach(result, "build it again with: behaviorlock runner build --backend vm")
                    .ifPresent(VirtualMachine::fail);
            probed = true;
            return Availability.usable(describe(), result.enforcement());
        } catch (SetupException e) {
            return Availability.unusable(ID, e.problem(), e.remedy());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return Availability.unusable(ID, "the probe was interrupted", "probe again");
        }
    }

    @Override
    public RunResult run(RunRequest request) throws InterruptedException {
        request.requireOffered(ID, Set.of(Feature.GATEWAY));
        try {
            return run(request, probed);
        } catch (SetupException e) {
            throw new IsolationUnavailableException(String.valueOf(e.getMessage()), e);
        }
    }

    private RunResult run(RunRequest request, boolean tested) throws InterruptedException {
        Mounts mounts = Mounts.of(request.capabilities(), guest().searchDirectories());
        return new AgentRun(Architecture.X86_64, request, mounts)
                .run(
                        () -> VirtualMachine.boot(host(), guest(), request, mounts, accelerator.bootTime),
                        VmEnforcement.report(accelerator, request.capabilities(), tested));
    }

    private Toolchain describe() {
        Guest booted = guest();
        return booted.facts()
                .toolchain()
                .backend(ID)
                .backendVersion("QEMU %s %s, Linux %s sha256:%s, initramfs sha256:%s"
                        .formatted(
                                host().version(),
                                accelerator.id(),
                                booted.release(),
                                booted.kernel().sha256(),
                                booted.initramfs().sha256()))
                .image(booted.id())
                .architecture(Architecture.X86_64.machine())
                .searchPath(booted.searchDirectories())
                .build();
    }

    private synchronized Hypervisor host() {
        if (host == null) {
            host = Hypervisor.find(options.get("qemu"), accelerator);
        }
        return host;
    }

    /** It is read once, so that a new build changes nothing between a probe and its runs. */
    private synchronized Guest guest() {
        if (guest == null) {
            guest = store.open(name);
        }
        return guest;
    }
}
