package dev.behaviorlock.isolation.bwrap;

import dev.behaviorlock.api.isolation.Capabilities;
import dev.behaviorlock.api.isolation.HostObject;
import dev.behaviorlock.api.isolation.RequestRefusedException;
import dev.behaviorlock.isolation.support.Grants;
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

    private static final List<String> BESIDE_USR = List.of("/bin", "/sbin", "/lib", "/lib32", "/lib64");
    private static final List<String> DEVICES = List.of("null", "zero", "full", "random", "urandom");
    private static final List<String> PUBLIC_CONFIGURATION = List.of(
            "/etc/alternatives",
            "/etc/ld.so.cache",
            "/etc/os-release",
            "/etc/ssl/certs",
            "/etc/pki/tls/certs",
            "/etc/pki/ca-trust/extracted");

    /** The parts of /usr where sites keep their own settings, tokens and sources. */
    private static final List<String> PRIVATE =
            List.of("/usr/etc", "/usr/local/etc", "/usr/src", "/usr/local/src", "/usr/home", "/usr/local/home");

    private final List<String> arguments = new ArrayList<>();
    private final Map<String, List<String>> granted = new TreeMap<>();
    private final Set<String> scratch = new TreeSet<>();
    private final Set<String> writable = new TreeSet<>();
    private final List<HostObject> objects = new ArrayList<>();
    private final List<Path> sources = new ArrayList<>();

    MountArguments(HostSetup host, Capabilities capabilities) throws IOException {
        String id = String.valueOf(SystemFiles.WORKLOAD_ID);
        add("--unshare-user", "--unshare-pid", "--unshare-net", "--unshare-ipc", "--unshare-uts", "--unshare-cgroup");
        add("--uid", id, "--gid", id, "--hostname", SystemFiles.HOST_NAME, "--cap-drop", "ALL");
        add("--die-with-parent", "--new-session", "--as-pid-1", "--chdir", "/");
        addSystem();
        addDevices();
        addConfiguration();
        for (Map.Entry<String, Path> mount : host.node().mounts().entrySet()) {
            add("--ro-bind", source(mount.getValue()), mount.getKey());
        }
        for (Map.Entry<String, String> link : host.node().links().entrySet()) {
            add("--symlink", link.getValue(), link.getKey());
        }
        addGrants(host, capabilities);
        add("--proc", "/proc", "--remount-ro", "/proc", "--remount-ro", "/");
    }

    /** Returns whether the sandbox has a path of the host at the same place. */
    static boolean isShown(Path path) {
        for (String hidden : PRIVATE) {
            if (path.startsWith(hidden)) {
                return false;
            }
        }
        return path.startsWith("/usr");
    }

    private void addSystem() throws IOException {
        add("--ro-bind", "/usr", "/usr");
        for (String name : BESIDE_USR) {
            Path path = Path.of(name);
            if (Files.isSymbolicLink(path)) {
                add("--symlink", Files.readSymbolicLink(path).toString(), name);
            } else if (Files.isDirectory(path)) {
                add("--ro-bind", name, name);
            }
        }
        for (String name : PRIVATE) {
            String[] entries = Path.of(name).toFile().list();
            if (entries != null && entries.length > 0 && !Files.isSymbolicLink(Path.of(name))) {
                add("--tmpfs", name, "--remount-ro", name);
            }
        }
    }

    private void addDevices() {
        for (String device : DEVICES) {
            add("--dev-bind", "/dev/" + device, "/dev/" + device);
            writable.add("/dev/" + device);
        }
        add("--symlink", "/proc/self/fd", "/dev/fd", "--symlink", "/proc/self/fd/0", "/dev/stdin");
        add("--symlink", "/proc/self/fd/1", "/dev/stdout", "--symlink", "/proc/self/fd/2", "/dev/stderr");
    }

    private void addConfiguration() {
        for (Map.Entry<String, String> file : SystemFiles.texts().entrySet()) {
            add("--perms", "0644", "--file", CONTENT + file.getValue(), file.getKey());
        }
        // Without this link, Node reads every file of the time zone database to guess its zone.
        add("--symlink", "/usr/share/zoneinfo/Etc/UTC", "/etc/localtime");
        for (String name : PUBLIC_CONFIGURATION) {
            if (Files.exists(Path.of(name))) {
                add("--ro-bind", name, name);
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
        for (HostObject root : objects) {
            refuseLinksOnTheWay(root);
        }
        // The map's order puts each mount after those that it lies in.
        for (List<String> mount : granted.values()) {
            arguments.addAll(mount);
        }
    }

    /** A link in a root would send a mount that lies inside it, and the inputs for that mount, somewhere else. */
    private void refuseLinksOnTheWay(HostObject root) {
        for (String path : granted.keySet()) {
            if (!Grants.isWithin(path, root.sandboxPath())) {
                continue;
            }
            Path point = Scratch.exactPath(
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
        List<String> reserved = new ArrayList<>(BESIDE_USR);
        Collections.addAll(reserved, "/usr", "/proc", "/dev/null", "/etc/ld.so.preload", "/etc/ld.so.cache");
        Collections.addAll(reserved, "/etc/resolv.conf", NodeInstallation.PREFIX);
        for (String own : reserved) {
            if (Grants.isWithin(path, own) || Grants.isWithin(own, path)) {
                throw new RequestRefusedException(
                        "nothing can be granted at " + path + ", since " + own + " is the sandbox's own; move it");
            }
        }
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
            if (Grants.isWithin(path, mount)) {
                deepest = mount;
            }
        }
        if (!scratch.contains(deepest)) {
            throw new RequestRefusedException(path + " lies in the host's " + deepest + ", not in a scratch directory");
        }
        return deepest;
    }

    List<String> arguments() {
        return arguments;
    }

    Set<String> scratch() {
        return scratch;
    }

    /** Returns the mounts that may be writable. */
    Set<String> writable() {
        return writable;
    }

    List<HostObject> objects() {
        return objects;
    }

    List<Path> sources() {
        return sources;
    }
}
