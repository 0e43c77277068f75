package dev.behaviorlock.isolation.vm.machine;

import dev.behaviorlock.api.NamedConstant;
import dev.behaviorlock.api.isolation.RequestRefusedException;
import java.time.Duration;
import java.util.stream.Stream;

/** What runs the guest's instructions. */
enum Accelerator implements NamedConstant {
    KVM(1, Duration.ofSeconds(30)),

    /**
     * Emulation. While the guest works, its clock counts a nanosecond for each instruction, and while it waits it
     * follows the host's. So time-outs inside it, ours and a package's, mean the same on a slow or busy host.
     */
    TCG(40, Duration.ofMinutes(10));

    /** How many times slower than the host's the guest's clock may run. {@code enforcement.json} tells it to users. */
    final int slowdown;

    /** How long a guest may take to say that it has booted. */
    final Duration bootTime;

    Accelerator(int slowdown, Duration bootTime) {
        this.slowdown = slowdown;
        this.bootTime = bootTime;
    }

    static Accelerator named(String name) {
        return Stream.of(values())
                .filter(accelerator -> accelerator.id().equals(name))
                .findFirst()
                .orElseThrow(() -> new RequestRefusedException("accel is kvm or tcg, not '" + name + "'"));
    }
}
