package dev.behaviorlock.isolation.bwrap;

import dev.behaviorlock.api.isolation.HostObject;
import dev.behaviorlock.api.text.LinuxPaths;
import dev.behaviorlock.common.files.Directories;
import dev.behaviorlock.common.files.FileNames;
import dev.behaviorlock.isolation.support.Grants;
import dev.behaviorlock.isolation.support.Incidents;
import dev.behaviorlock.isolation.support.PathBytes;
import dev.behaviorlock.isolation.support.ProcessStatus;
import dev.behaviorlock.isolation.support.Supervisor;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Checks a waiting sandbox from the host, by what the kernel says of its first process. */
record SandboxCheck(Path process) {
    private static final long NS_GET_USERNS = 0xb701;
    private static final long NS_GET_NSTYPE = 0xb703;
    private static final Map<String, Integer> NAMESPACES = Map.of(
            "mnt", 0x00020000,
            "cgroup", 0x02000000,
            "uts", 0x04000000,
            "ipc", 0x08000000,
            "user", 0x10000000,
            "pid", 0x20000000,
            "net", 0x40000000);

    void all(long launcher, MountArguments layout) throws IOException {
        ProcessStatus status = ProcessStatus.of(process);
        long tracerPid = status.number("TracerPid");
        Path tracer = Path.of("/proc/" + tracerPid);
        Incidents.require(
                tracerPid == launcher
                        || (tracerPid != 0 && ProcessStatus.of(tracer).number("PPid") == launcher),
                "it is not under our tracer");
        namespaces(Path.of("/proc/self"), "the host's");
        namespaces(tracer, "the tracer's");
        identity(status);
        descriptors();
        mounts(ProcessStatus.read(process.resolve("mountinfo")), layout.writable);
        for (HostObject object : layout.objects) {
            String path = object.sandboxPath();
            Grants.requireSame(object.isAt(PathBytes.path(process + "/root" + path)), path);
        }
    }

    private void namespaces(Path outsider, String whose) throws IOException {
        Path outsideUsers = Files.readSymbolicLink(outsider.resolve("ns/user"));
        for (Map.Entry<String, Integer> kind : NAMESPACES.entrySet()) {
            String name = kind.getKey();
            try (Libc.Descriptor namespace = Libc.open(process + "/ns/" + name, Libc.O_RDONLY)) {
                boolean apart = !nameOf(namespace).equals(Files.readSymbolicLink(outsider.resolve("ns/" + name)));
                boolean ofItsKind = namespace.ioctl(NS_GET_NSTYPE) == kind.getValue();
                Incidents.require(apart && ofItsKind, "it shares " + whose + " " + name + " namespace");
                boolean ownedInside = name.equals("user") || !ownerOf(namespace).equals(outsideUsers);
                Incidents.require(ownedInside, "its " + name + " namespace is " + whose + " to own");
            }
        }
    }

    private static Path ownerOf(Libc.Descriptor namespace) throws IOException {
        try (Libc.Descriptor owner = new Libc.Descriptor(namespace.ioctl(NS_GET_USERNS))) {
            return nameOf(owner);
        }
    }

    private static Path nameOf(Libc.Descriptor namespace) throws IOException {
        return Files.readSymbolicLink(Path.of(namespace.path()));
    }

    private void identity(ProcessStatus status) {
        Incidents.require(
                status.words("Uid").size() == 4 && !status.words("Uid").contains("0"), "it is root on the host");
        for (String set : List.of("CapInh", "CapPrm", "CapEff", "CapAmb")) {
            Incidents.require(status.words(set).equals(List.of("0000000000000000")), "it holds capabilities");
        }
        Incidents.require(status.number("NoNewPrivs") == 1, "it could gain privileges");
        List<String> pids = status.words("NSpid");
        Incidents.require(
                pids.size() > 1 && pids.get(pids.size() - 1).equals("1"), "its supervisor is not its first process");
    }

    private void descriptors() throws IOException {
        Set<String> open = Directories.list(process.resolve("fd")).stream()
                .map(FileNames::name)
                .collect(Collectors.toSet());
        String stdout = String.valueOf(Supervisor.STDOUT);
        String stderr = String.valueOf(Supervisor.STDERR);
        Incidents.require(
                open.equals(Set.of("0", "1", "2", stdout, stderr))
                        && target("1").equals(target(stdout))
                        && target("2").equals(target(stderr)),
                "it holds a descriptor of the host");
    }

    private Path target(String descriptor) throws IOException {
        return Files.readSymbolicLink(process.resolve("fd").resolve(descriptor));
    }

    static void mounts(String mountinfo, Set<String> writable) {
        for (String line : mountinfo.strip().split("\n", -1)) {
            String[] fields = line.split(" ", -1);
            String point = new String(fields[4].getBytes(StandardCharsets.ISO_8859_1), StandardCharsets.UTF_8)
                    .replace("\\040", " ")
                    .replace("\\011", "\t")
                    .replace("\\012", "\n")
                    .replace("\\134", "\\");
            boolean allowed =
                    fields[5].startsWith("ro,") || writable.stream().anyMatch(root -> LinuxPaths.isWithin(point, root));
            Incidents.require(allowed, "it can write to " + point);
        }
    }
}
