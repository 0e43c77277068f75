package dev.behaviorlock.isolation.vm.machine;

import dev.behaviorlock.api.isolation.RunRequest;
import dev.behaviorlock.isolation.support.Architecture;
import dev.behaviorlock.isolation.support.Scripts;
import dev.behaviorlock.isolation.vm.guest.Guest;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** The arguments with which {@code perl} starts one guest: {@code launch.pl}, which becomes bubblewrap, in which QEMU runs. */
final class QemuCommand {
    // The descriptors that launch.pl opens, in its order.
    private static final int KERNEL = 100;
    private static final int INITRAMFS = 101;
    private static final int IMAGE = 102;
    static final int TO_RELAY = 103;
    static final int FROM_RELAY = 104;
    private static final int CONSOLE = 105;

    private static final long MIB = 1 << 20;

    /** For the guest's kernel, its initramfs and the relay. The kernel's page tables take a further share. */
    private static final long OWN_MEBIBYTES = 192;

    private static final int MOST_PROCESSORS = 4;

    private QemuCommand() {}

    static List<String> of(Hypervisor host, Guest guest, RunRequest request) {
        List<String> command = new ArrayList<>(List.of(
                "-e", Scripts.program(Architecture.X86_64, QemuCommand.class.getResourceAsStream("launch.pl"))));
        Stream.of(
                        ProcessHandle.current().pid(),
                        host.user(),
                        host.kvmGroup(Hypervisor.KVM),
                        KERNEL,
                        guest.files().size())
                .forEach(number -> command.add(number.toString()));
        guest.files().forEach(file -> command.add(file.toString()));
        command.addAll(confinement(host));
        command.addAll(machine(host, request));
        return command;
    }

    /** QEMU gets no network, no other process and no place to write, and of the host's files only its programs. */
    private static List<String> confinement(Hypervisor host) {
        List<String> words = new ArrayList<>(List.of(host.bwrap().toString()));
        add(
                words,
                "--unshare-all --unshare-user --die-with-parent --new-session --as-pid-1 --cap-drop ALL --proc /proc");
        add(words, "--ro-bind /usr /usr --ro-bind-try /etc/ld.so.cache /etc/ld.so.cache");
        for (String name : List.of("/bin", "/lib", "/lib64")) {
            add(words, "--ro-bind-try " + name + " " + name);
        }
        if (!host.qemu().startsWith("/usr")) {
            Collections.addAll(
                    words, "--ro-bind", host.qemu().toString(), host.qemu().toString());
        }
        add(words, "--dev-bind /dev/null /dev/null --dev-bind /dev/urandom /dev/urandom");
        if (host.accelerator() == Accelerator.KVM) {
            add(words, "--dev-bind " + Hypervisor.KVM + " " + Hypervisor.KVM);
        }
        add(words, "--ro-bind-data " + KERNEL + " /kernel --ro-bind-data " + INITRAMFS + " /initramfs");
        add(
                words,
                "--symlink /proc/self/fd/" + TO_RELAY + " /relay.in --symlink /proc/self/fd/" + FROM_RELAY
                        + " /relay.out");
        add(words, "--remount-ro / --");
        return words;
    }

    /** The guest's devices are a read-only disk, the agent's and the relay's ports, and a console that only writes. */
    private static List<String> machine(Hypervisor host, RunRequest request) {
        List<String> words = new ArrayList<>(List.of(host.qemu().toString()));
        add(words, "-nodefaults -no-user-config -no-reboot -display none -nic none");
        add(words, "-sandbox on,obsolete=deny,elevateprivileges=deny,spawn=deny,resourcecontrol=deny");
        long limit = request.capabilities().limits().memoryBytes() / MIB;
        long mebibytes = limit + limit / 32 + OWN_MEBIBYTES;
        add(words, "-object memory-backend-ram,id=memory,reserve=off,dump=off,size=" + mebibytes + "M -m " + mebibytes);
        add(words, "-machine microvm,memory-backend=memory,rtc=on");
        String parameters = "console=ttyS0 loglevel=1 panic=-1 reboot=t cryptomgr.notests edd=off swiotlb=noforce";
        if (host.accelerator() == Accelerator.KVM) {
            add(
                    words,
                    "-accel kvm -cpu host -smp "
                            + Math.min(MOST_PROCESSORS, Runtime.getRuntime().availableProcessors()));
        } else {
            // The features that are turned off make a real processor quicker, and an emulated one slower.
            add(words, "-accel tcg,tb-size=256 -cpu max,la57=off,erms=off,fsrm=off -icount shift=0,sleep=on");
            // An emulated processor does not speculate, and its counter runs at the instructions' pace.
            parameters += " mitigations=off tsc=reliable tsc_early_khz=1000000";
        }
        add(words, "-kernel /kernel -initrd /initramfs -append");
        words.add(parameters + (request.gateway().isPresent() ? " gateway=1" : ""));
        add(
                words,
                "-add-fd set=1,fd=" + IMAGE
                        + " -drive id=image,if=none,format=raw,readonly=on,file.locking=off,file=/dev/fdset/1");
        add(words, "-device virtio-blk-device,drive=image -device virtio-serial-device,max_ports=3");
        add(words, "-chardev stdio,id=agent,signal=off -device virtserialport,chardev=agent,nr=1");
        add(words, "-chardev pipe,id=relay,path=/relay -device virtserialport,chardev=relay,nr=2");
        add(
                words,
                "-add-fd set=2,fd=" + CONSOLE
                        + " -chardev file,id=console,append=on,path=/dev/fdset/2 -serial chardev:console");
        return words;
    }

    private static void add(List<String> words, String spaced) {
        Collections.addAll(words, spaced.split(" "));
    }
}
