package dev.behaviorlock.isolation.docker.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.behaviorlock.api.isolation.HostObject;
import dev.behaviorlock.api.isolation.Limits;
import dev.behaviorlock.api.text.Resources;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.common.json.JsonValue;
import dev.behaviorlock.isolation.docker.engine.Ownership;
import dev.behaviorlock.isolation.support.PathBytes;
import dev.behaviorlock.isolation.support.SystemFiles;
import dev.behaviorlock.isolation.support.agent.Agent;
import dev.behaviorlock.isolation.support.agent.AgentRun;
import dev.behaviorlock.isolation.support.gateway.GatewayHost;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * What the engine is asked to create: the fixed settings in {@code containers.json}, which also gives their reasons, and
 * those of one run. Commands are argument arrays, so no shell reads them.
 */
final class ContainerSettings {
    private static final String SCRATCH = "rw,exec,nosuid,nodev,";
    private static final JsonValue FIXED = Json.read(
            Resources.text(ContainerSettings.class.getResourceAsStream("containers.json"))
                    .getBytes(UTF_8),
            "containers.json");

    static Map<String, Object> sandbox(String image, AgentRun run, boolean isPodman) {
        Limits limits = run.request.capabilities().limits();
        Map<String, Object> host = settings("host", "sandboxHost");
        host.put("Memory", limits.memoryBytes());
        host.put("MemorySwap", limits.memoryBytes());
        host.put("PidsLimit", Agent.processes(limits));
        host.put("ExtraHosts", List.of(SystemFiles.HOST_NAME + ":127.0.0.1"));
        long descriptors = Agent.descriptors(limits);
        host.put("Ulimits", List.of(Map.of("Name", "nofile", "Soft", descriptors, "Hard", descriptors)));
        host.put(
                "Mounts",
                run.mounts.roots().values().stream()
                        .map(ContainerSettings::bind)
                        .toList());
        Map<String, String> tmpfs = new TreeMap<>();
        String options = Agent.scratchOptions(limits);
        if (isPodman) {
            // It ignores ReadonlyPaths and MaskedPaths.
            String masked =
                    String.join(":", settingsOf("host").get("MaskedPaths").asStrings());
            host.put("SecurityOpt", extended("SecurityOpt", "proc-opts=ro", "mask=" + masked));
            // It gives a read-only container a writable tmpfs at each of these, unless something else is mounted there.
            Stream.of("/run", "/tmp", "/var/tmp").forEach(path -> tmpfs.put(path, "ro,mode=755"));
            tmpfs.keySet().removeAll(run.mounts.roots().keySet());
            // It would copy the image's files into a tmpfs, and knows no option for its number of files or its owner.
            options = "notmpcopyup,mode=755,size=" + limits.diskBytes();
            // With this the agent sets the owner.
            host.put("CapAdd", extended("CapAdd", "CHOWN"));
        }
        for (String path : run.mounts.scratch()) {
            tmpfs.put(path, SCRATCH + options);
        }
        host.put("Tmpfs", tmpfs);
        Map<String, Object> container = container(image, Agent.arguments(run.architecture, run.request), host);
        container.put("Hostname", SystemFiles.HOST_NAME);
        return container;
    }

    /** The relay shares only the sandbox's network, so the workload neither sees it nor uses up its limits. */
    static Map<String, Object> relay(String image, AgentRun run, String sandbox) {
        Map<String, Object> host = settings("host", "relayHost");
        host.put("NetworkMode", "container:" + sandbox);
        return container(image, GatewayHost.relayArguments(run.architecture, run.request, 0, 0), host);
    }

    private static Map<String, Object> container(String image, List<String> perlArguments, Map<String, Object> host) {
        Map<String, Object> container = settings("container");
        container.putAll(
                Map.of("Image", image, "Cmd", perlArguments, "Labels", Ownership.labels(), "HostConfig", host));
        return container;
    }

    private static Map<String, Object> bind(HostObject root) {
        Map<String, Object> bind = settings("bind");
        bind.put("Source", new String(PathBytes.of(root.realPath()), UTF_8));
        bind.put("Target", root.sandboxPath());
        return bind;
    }

    /** Returns the fixed settings of these sections together, in a map that can be added to. */
    private static Map<String, Object> settings(String... sections) {
        Map<String, Object> settings = new TreeMap<>();
        Stream.of(sections)
                .forEach(section -> settings.putAll(settingsOf(section).members()));
        return settings;
    }

    private static JsonValue settingsOf(String section) {
        return FIXED.get(section).get("settings");
    }

    private static List<String> extended(String list, String... more) {
        return Stream.concat(settingsOf("sandboxHost").get(list).asStrings().stream(), Stream.of(more))
                .toList();
    }
}
