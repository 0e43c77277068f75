package dev.behaviorlock.isolation.bwrap;

import dev.behaviorlock.api.isolation.Capabilities;
import dev.behaviorlock.api.isolation.HostObject;
import dev.behaviorlock.api.isolation.RequestRefusedException;
import dev.behaviorlock.api.text.LinuxPaths;
import dev.behaviorlock.api.text.WordLists;
import dev.behaviorlock.isolation.support.Grants;
import dev.behaviorlock.isolation.support.PathBytes;
import dev.behaviorlock.isolation.support.SystemFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** The sandbox's file system, as bubblewrap's arguments. */
final class MountArguments {
    /** Leads an argument that the launcher replaces by a descriptor from which the rest can be read. */
    private static final String CONTENT = "\0c";

    /** Leads a path of the host that the launcher may have to bring within the dropped user's reach. */
    private static final String SOURCE = "\0s";

    private static final WordLists FIXED =
            new WordLists(MountArguments.class.getResourceAsStream("sandbox.properties"));

    final List<String> arguments = new ArrayList<>(FIXED.get("isolation"));
    final Set<String> scratch = new TreeSet<>();

    /** The mounts that may be writable. */
    final Set<String> writable = new TreeSet<>(FIXED.get("devices"));

    /** The granted objects of the host. */
    final List<HostObject> objects = new ArrayList<>();

    /** The host's paths that the launcher must be able to reach. */
    final List<Path> sources = new ArrayList<>();

    private final Map<String, List<String>> granted = new TreeMap<>();

    MountArguments(HostSetup host, Capabilities capabilities) throws IOException {
        String id = String.valueOf(SystemFiles.WORKLOAD_ID);
        add("--uid", id, "--gid", id, "--hostname", SystemFiles.HOST_NAME);
        addSystem();
        FIXED.get("devices").forEach(device -> add("--dev-bind", device, device));
        arguments.addAll(FIXED.get("links"));
        SystemFiles.texts().forEach((path, text) -> add("--perms", "0644", "--file", CONTENT + text, path));
        FIXED.get("public-configuration").stream()
                .filter(path -> Files.exists(Path.of(path)))
                .forEach(path -> add("--ro-bind", path, path));
        host.node().mounts().forEach((path, file) -> add("--ro-bind", source(file), path));
        host.node().links().forEach((path, target) -> add("--symlink", target, path));
        addGrants(host, capabilities);
        arguments.addAll(FIXED.get("sealing"));
    }

    /** Returns whether the sandbox has a path of the host at the same place. */
    static boolean isShown(Path path) {
        return path.startsWith("/usr") && FIXED.get("private").stream().noneMatch(path::startsWith);
    }

    private void addSystem() throws IOException {
        add("--ro-bind", "/usr", "/usr");
        for (String name : FIXED.get("beside-usr")) {
            Path path = Path.of(name);
            if (Files.isSymbolicLink(path)) {
                add("--symlink", Files.readSymbolicLink(path).toString(), name);
            } else if (Files.isDirectory(path)) {
                add("--ro-bind", name, name);
            }
        }
        for (String name : FIXED.get("private")) {
            String[] entries = Path.of(name).toFile().list();
            if (entries != null && entries.length > 0 && !Files.isSymbolicLink(Path.of(name))) {
                add("--tmpfs", name, "--remount-ro", name);
            }
        }
    }

    private void addGrants(HostSetup host, Capabilities capabilities) {
        scratch.addAll(Grants.scratch(capabilities));
        String size = String.valueOf(capabilities.limits().diskBytes());
        for (String path : scratch) {
            grant(path, host.canSizeTmpfs() ? List.of("--size", size, "--tmpfs", path) : List.of("--tmpfs", path));
            writable.add(path);
        }
        bind("--ro-bind", capabilities.readOnlyRoots(), false);
        bind("--ro-bind", capabilities.unixSockets(), false);
        bind("--bind", capabilities.writableRoots(), true);
        bind("--dev-bind", capabilities.devices(), true);
        objects.forEach(this::refuseLinksOnTheWay);
        // The map's order puts each mount after those that it lies in.
        granted.values().forEach(arguments::addAll);
    }

    /** A link in a root would send a mount that lies inside it, and the inputs for that mount, somewhere else. */
    private void refuseLinksOnTheWay(HostObject root) {
        for (String path : granted.keySet()) {
            if (!LinuxPaths.isWithin(path, root.sandboxPath())) {
                continue;
            }
            Path point = PathBytes.path(
                    root.realPath() + path.substring(root.sandboxPath().length()));
            for (Path part = point; part != null && !part.equals(root.realPath()); part = part.getParent()) {
                if (Files.isSymbolicLink(part) || !Files.exists(part)) {
                    throw new RequestRefusedException(path + " lies inside the root at " + root.sandboxPath() + ", so "
                            + part + " must exist and be no link");
                }
            }
        }
    }

    private void bind(String option, List<HostObject> list, boolean isWritable) {
        for (HostObject object : list) {
            grant(object.sandboxPath(), List.of(option, source(object.realPath()), object.sandboxPath()));
            objects.add(object);
            if (isWritable) {
                writable.add(object.sandboxPath());
            }
        }
    }

    private void grant(String path, List<String> mount) {
        Grants.requireFree(path, FIXED.get("beside-usr", "reserved"));
        if (granted.put(path, mount) != null) {
            throw new RequestRefusedException("two things are granted at " + path + "; move one");
        }
    }

    private String source(Path path) {
        sources.add(path);
        return SOURCE + path;
    }

    private void add(String... more) {
        Collections.addAll(arguments, more);
    }

    /** Returns the scratch directory that holds a path, or refuses one that lies in something of the host's. */
    String scratchHolding(String path) {
        String deepest = "";
        for (String mount : granted.keySet()) {
            if (LinuxPaths.isWithin(path, mount)) {
                deepest = mount;
            }
        }
        if (!scratch.contains(deepest)) {
            throw new RequestRefusedException(path + " lies in the host's " + deepest + ", not in a scratch directory");
        }
        return deepest;
    }
}
