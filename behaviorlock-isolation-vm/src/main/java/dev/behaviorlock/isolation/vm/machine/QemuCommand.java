package dev.behaviorlock.isolation.vm.machine;

import dev.behaviorlock.api.isolation.RunRequest;
import dev.behaviorlock.api.text.WordLists;
import dev.behaviorlock.isolation.support.Architecture;
import dev.behaviorlock.isolation.support.PerlScripts;
import dev.behaviorlock.isolation.vm.guest.Guest;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The arguments with which {@code perl} starts one guest: {@code launch.pl}, which becomes bubblewrap, in which QEMU runs. */
final class QemuCommand {
    // The descriptors of launch.pl that are needed here. qemu.properties names all of them.
    private static final int KERNEL = 100;

    static final int TO_RELAY = 103;
    static final int FROM_RELAY = 104;

    private static final long MIB = 1 << 20;

    /** For the guest's kernel, its initramfs and the relay. The kernel's page tables take a further share. */
    private static final long OWN_MEBIBYTES = 192;

    private static final int MOST_PROCESSORS = 4;

    private static final WordLists FIXED = new WordLists(QemuCommand.class.getResourceAsStream("qemu.properties"));

    static List<String> of(Hypervisor host, Guest guest, RunRequest request) {
        String accel = host.accelerator().id();
        List<String> words = new ArrayList<>();
        add(words, "-e", PerlScripts.program(Architecture.X86_64, QemuCommand.class.getResourceAsStream("launch.pl")));
        add(words, ProcessHandle.current().pid(), host.user(), host.kvmGroup(Hypervisor.KVM), KERNEL);
        add(words, guest.files().size());
        add(words, guest.files().toArray());

        add(words, host.bwrap());
        words.addAll(FIXED.get("confinement", "confinement." + accel));
        host.files().forEach(file -> add(words, "--ro-bind", file, file));
        add(words, "--remount-ro", "/", "--", host.qemu());

        long limit = request.capabilities().limits().memoryBytes() / MIB;
        long mebibytes = limit + limit / 32 + OWN_MEBIBYTES;
        add(words, "-object", "memory-backend-ram,id=memory,reserve=off,dump=off,size=" + mebibytes + "M");
        add(words, "-m", mebibytes);
        words.addAll(FIXED.get("machine", "machine." + accel, "devices"));
        if (host.accelerator() == Accelerator.KVM) {
            add(words, "-smp", Math.min(MOST_PROCESSORS, Runtime.getRuntime().availableProcessors()));
        }
        String parameters = String.join(" ", FIXED.get("kernel", "kernel." + accel));
        add(words, "-append", parameters + (request.gateway().isPresent() ? " gateway=1" : ""));
        return words;
    }

    private static void add(List<String> words, Object... more) {
        Stream.of(more).forEach(word -> words.add(word.toString()));
    }
}
