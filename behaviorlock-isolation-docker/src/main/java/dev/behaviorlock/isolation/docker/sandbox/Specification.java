package dev.behaviorlock.isolation.docker.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.behaviorlock.api.isolation.Limits;
import dev.behaviorlock.api.isolation.RunRequest;
import dev.behaviorlock.isolation.docker.engine.Ownership;
import dev.behaviorlock.isolation.support.Architecture;
import dev.behaviorlock.isolation.support.SystemFiles;
import dev.behaviorlock.isolation.support.agent.Agent;
import dev.behaviorlock.isolation.support.agent.InputSender;
import dev.behaviorlock.isolation.support.agent.Mounts;
import dev.behaviorlock.isolation.support.gateway.GatewayHost;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the engine is asked to create. Commands are argument arrays: no shell reads them. */
final class Specification {
    /** The names of {@link Agent#CAPABILITIES}. */
    private static final List<String> CAPABILITIES = List.of("SETUID", "SETGID", "SYS_PTRACE", "DAC_OVERRIDE");

    /** The engine's filter fails calls before the tracer sees them. The guards refuse them visibly instead. */
    private static final List<String> SECURITY = List.of("no-new-privileges", "seccomp=unconfined");

    private static final String SCRATCH = "rw,exec,nosuid,nodev,";

    /** Replaces the engine's own list, and adds what describes the host or could be written to. */
    private static final List<String> MASKED = List.of(
            "/proc/acpi",
            "/proc/asound",
            "/proc/interrupts",
            "/proc/kcore",
            "/proc/keys",
            "/proc/latency_stats",
            "/proc/sched_debug",
            "/proc/scsi",
            "/proc/timer_list",
            "/proc/timer_stats",
            "/dev/mqueue",
            "/sys/block",
            "/sys/bus",
            "/sys/class",
            "/sys/dev",
            "/sys/devices",
            "/sys/firmware",
            "/sys/kernel",
            "/sys/module");

    private Specification() {}

    static Map<String, Object> sandbox(ResolvedImage image, RunRequest request, Mounts mounts) {
        Limits limits = request.capabilities().limits();
        Map<String, Object> host = host(CAPABILITIES, limits.memoryBytes(), Agent.processes(limits));
        host.put("SecurityOpt", SECURITY);
        host.put("NetworkMode", "none");
        host.put("Dns", List.of("127.0.0.1"));
        host.put("DnsSearch", List.of("."));
        host.put("DnsOptions", List.of("ndots:1"));
        host.put("ExtraHosts", List.of(SystemFiles.HOST_NAME + ":127.0.0.1"));
        // The relay listens on a low port, which the workload must not be able to take.
        host.put("Sysctls", Map.of("net.ipv4.ip_unprivileged_port_start", "1024"));
        long descriptors = Agent.descriptors(limits);
        host.put("Ulimits", List.of(Map.of("Name", "nofile", "Soft", descriptors, "Hard", descriptors)));
        host.put("Tmpfs", scratch(mounts, limits));
        host.put("Mounts", roots(mounts));
        if (image.engine().isPodman()) {
            translateForPodman(host, mounts, limits);
        }
        Map<String, Object> container =
                container(image.runnable(), Agent.arguments(image.architecture(), request), host);
        container.put("Hostname", SystemFiles.HOST_NAME);
        return container;
    }

    private static void translateForPodman(Map<String, Object> host, Mounts mounts, Limits limits) {
        // It ignores ReadonlyPaths and MaskedPaths.
        host.put("SecurityOpt", with(SECURITY, "proc-opts=ro", "mask=" + String.join(":", MASKED)));
        // It gives a read-only container a writable tmpfs at each of these, unless something else is mounted there.
        Map<String, String> tmpfs = new TreeMap<>();
        Stream.of("/run", "/tmp", "/var/tmp")
                .filter(path -> !mounts.roots().containsKey(path))
                .forEach(path -> tmpfs.put(path, "ro,mode=755"));
        // It would copy the image's files into a tmpfs, and knows no option for its number of files or its owner.
        mounts.scratch().forEach(path -> tmpfs.put(path, SCRATCH + "notmpcopyup,mode=755,size=" + limits.diskBytes()));
        host.put("Tmpfs", tmpfs);
        // With this the agent sets the owner.
        host.put("CapAdd", with(CAPABILITIES, "CHOWN"));
    }

    private static List<String> with(List<String> first, String... more) {
        return Stream.concat(first.stream(), Stream.of(more)).toList();
    }

    /** The relay shares only the sandbox's network, so the workload neither sees it nor uses up its limits. */
    static Map<String, Object> relay(String image, Architecture architecture, RunRequest request, String sandbox) {
        Map<String, Object> host = host(List.of("NET_ADMIN", "NET_RAW", "NET_BIND_SERVICE"), 256 << 20, 16);
        host.put("SecurityOpt", List.of("no-new-privileges"));
        host.put("NetworkMode", "container:" + sandbox);
        return container(image, GatewayHost.relayArguments(architecture, request, 0, 0), host);
    }

    private static Map<String, Object> host(List<String> capabilities, long memory, long processes) {
        Map<String, Object> host = new TreeMap<>();
        host.put("ReadonlyRootfs", true);
        host.put("ReadonlyPaths", List.of("/proc"));
        host.put("MaskedPaths", MASKED);
        host.put("CapDrop", List.of("ALL"));
        host.put("CapAdd", capabilities);
        host.put("IpcMode", "none");
        host.put("CgroupnsMode", "private");
        host.put("Init", false);
        host.put("Memory", memory);
        host.put("MemorySwap", memory);
        host.put("PidsLimit", processes);
        host.put("LogConfig", Map.of("Type", "none"));
        return host;
    }

    private static Map<String, Object> container(String image, List<String> perlArguments, Map<String, Object> host) {
        Map<String, Object> container = new TreeMap<>();
        container.put("Image", image);
        container.put("Entrypoint", List.of("perl"));
        container.put("Cmd", perlArguments);
        // A name without a value takes the image's variable away. A locale that the image lacks would make Perl warn.
        container.put("Env", List.of("LC_ALL=C", "PERL5OPT", "PERLIO", "PERL_UNICODE"));
        container.put("User", "0:0");
        container.put("WorkingDir", "/");
        container.put("Healthcheck", Map.of("Test", List.of("NONE")));
        container.put("Labels", Ownership.labels());
        for (String stream : List.of("AttachStdin", "AttachStdout", "AttachStderr", "OpenStdin", "StdinOnce")) {
            container.put(stream, true);
        }
        container.put("HostConfig", host);
        return container;
    }

    private static Map<String, String> scratch(Mounts mounts, Limits limits) {
        String options = SCRATCH + Agent.scratchOptions(limits);
        return mounts.scratch().stream().collect(Collectors.toMap(path -> path, path -> options));
    }

    private static List<Object> roots(Mounts mounts) {
        List<Object> binds = new ArrayList<>();
        // Older engines would leave the mounts below a root writable, so they are left out.
        mounts.roots()
                .forEach((path, root) -> binds.add(Map.of(
                        "Type",
                        "bind",
                        "Source",
                        new String(InputSender.bytesOf(root.realPath()), UTF_8),
                        "Target",
                        path,
                        "ReadOnly",
                        true,
                        "BindOptions",
                        Map.of("NonRecursive", true))));
        return binds;
    }
}
