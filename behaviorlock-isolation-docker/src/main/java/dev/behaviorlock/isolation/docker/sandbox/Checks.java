package dev.behaviorlock.isolation.docker.sandbox;

import dev.behaviorlock.api.isolation.Capabilities;
import dev.behaviorlock.api.isolation.EnforcementReport;
import dev.behaviorlock.api.isolation.Limits;
import dev.behaviorlock.api.isolation.Restriction;
import dev.behaviorlock.api.isolation.SecurityIncidentException;
import dev.behaviorlock.isolation.docker.engine.EngineException;
import dev.behaviorlock.isolation.support.EnforcementTable;
import dev.behaviorlock.isolation.support.agent.Agent;
import dev.behaviorlock.isolation.support.agent.Mounts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Holds what the kernel shows of a waiting sandbox against what the engine was asked for. */
final class Checks {
    /** The machine's first namespaces have these names, which matters where this JVM is not in them. */
    private static final Set<String> INITIAL = Set.of("pid:[4026531836]", "ipc:[4026531839]", "uts:[4026531838]");

    private static final long CAP_CHOWN = 1;

    private Checks() {}

    static void verify(
            Map<String, String> facts,
            Limits limits,
            Set<String> scratch,
            Map<String, String> roots,
            boolean isPodman) {
        for (String kind : List.of("pid", "mnt", "net", "ipc", "uts")) {
            String namespace = facts.getOrDefault(kind, "");
            if (namespace.isEmpty() || INITIAL.contains(namespace) || namespace.equals(ours(kind))) {
                fail("it shares the host's " + kind + " namespace");
            }
        }
        Agent.breach(facts, scratch, Agent.CAPABILITIES | (isPodman ? CAP_CHOWN : 0))
                .ifPresent(Checks::fail);
        roots.forEach((path, identity) -> {
            if (!identity.equals(facts.get("root " + path))) {
                throw Mounts.replaced(path);
            }
        });
        if (!Agent.isLimited(facts, limits)) {
            throw new EngineException(
                    "the Docker engine does not limit and count a container's memory, processes and processor time",
                    "give it the memory, pids and cpu controllers; a rootless engine needs cgroup v2 and systemd");
        }
    }

    private static String ours(String kind) {
        try {
            return Files.readSymbolicLink(Path.of("/proc/self/ns", kind)).toString();
        } catch (IOException e) {
            // Another system than Linux has no namespace to share.
            return "";
        }
    }

    static void fail(String breach) {
        throw new SecurityIncidentException("the Docker engine's container is not isolated as asked: " + breach
                + ". Nothing untrusted ran. Do not use this engine until you know why");
    }

    /** Returns the report of a sandbox that passed {@link #verify}, and if {@code probed} also the probe's trial. */
    static EnforcementReport report(Capabilities granted, boolean probed, boolean isPodman) {
        String network = "a container without a network"
                + (granted.destinations().isEmpty() ? "" : ", and a relay to the gateway");
        EnforcementTable table = Agent.enforcement(DockerRunner.ID, granted, probed);
        if (isPodman) {
            table.enforce(
                    Restriction.DISK, "a tmpfs of bounded size; the memory limit bounds its number of files", false);
        }
        return table.enforce(
                        Restriction.FILESYSTEM,
                        "a read-only image, no writable mount of the host",
                        true,
                        "the image is trusted and holds no secret")
                .enforce(Restriction.NETWORK, network, true)
                .enforce(Restriction.DEVICES, "the engine's /dev and device cgroup", probed)
                .enforce(
                        Restriction.UNIX_SOCKETS,
                        "none is mounted, nor is the engine's",
                        true,
                        "no socket is made inside a granted root during the run")
                .enforce(
                        Restriction.IDENTITY,
                        "uid 65532 with no capability, no_new_privs",
                        probed,
                        "uid 65532 owns nothing on the host")
                .enforce(
                        Restriction.NAMESPACES,
                        "the container's mount, pid, network, IPC and UTS namespaces",
                        true,
                        "the kernel and the engine have no flaw that the workload can reach")
                .enforce(Restriction.TRACER, "strace as another user of the container, writing to a pipe", probed)
                .enforce(
                        Restriction.GUARDS,
                        "seccomp, strace's fault injection and a read-only /proc",
                        probed,
                        "no second thread changes an argument after the tracer has read it")
                .enforce(
                        Restriction.MEMORY,
                        "the memory cgroup, which also holds scratch files and the tracer",
                        true,
                        "the host has no swap, or accounts for it")
                .build();
    }
}
