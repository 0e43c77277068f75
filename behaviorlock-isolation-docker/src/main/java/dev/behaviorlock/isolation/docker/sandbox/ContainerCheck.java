package dev.behaviorlock.isolation.docker.sandbox;

import dev.behaviorlock.api.isolation.Limits;
import dev.behaviorlock.isolation.docker.engine.Ownership;
import dev.behaviorlock.isolation.support.Grants;
import dev.behaviorlock.isolation.support.Incidents;
import dev.behaviorlock.isolation.support.SetupException;
import dev.behaviorlock.isolation.support.agent.Agent;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Holds what the kernel shows of a waiting sandbox against what the engine was asked for. */
final class ContainerCheck {
    /** The machine's first namespaces have these names, which matters where this JVM is not in them. */
    private static final Set<String> INITIAL = Set.of("pid:[4026531836]", "ipc:[4026531839]", "uts:[4026531838]");

    private static final long CAP_CHOWN = 1;

    static void verify(
            Map<String, String> facts, Limits limits, Set<String> scratch, Map<String, String> roots, boolean podman) {
        for (String kind : List.of("pid", "mnt", "net", "ipc", "uts")) {
            String namespace = facts.getOrDefault(kind, "");
            boolean shared =
                    namespace.isEmpty() || INITIAL.contains(namespace) || namespace.equals(Ownership.namespace(kind));
            Incidents.require(!shared, "it shares the host's " + kind + " namespace");
        }
        Agent.verify(facts, scratch, Agent.CAPABILITIES | (podman ? CAP_CHOWN : 0));
        roots.forEach((path, identity) -> Grants.requireSame(identity.equals(facts.get("root " + path)), path));
        if (!Agent.isLimited(facts, limits)) {
            throw new SetupException(
                    "the Docker engine does not limit and count a container's memory, processes and processor time",
                    "give it the memory, pids and cpu controllers; a rootless engine needs cgroup v2 and systemd");
        }
    }
}
