package dev.behaviorlock.isolation.support.agent;

import dev.behaviorlock.api.isolation.Capabilities;
import dev.behaviorlock.api.isolation.HostObject;
import dev.behaviorlock.api.isolation.RequestRefusedException;
import dev.behaviorlock.isolation.support.Grants;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** What a sandbox has beside its image: scratch directories and read-only roots, by their paths in the sandbox. */
public record Mounts(Set<String> scratch, Map<String, HostObject> roots) {
    /** Root runs programs and loads libraries from these, so nothing of the workload's may cover or lie in them. */
    private static final List<String> SYSTEM =
            List.of("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/etc", "/proc", "/sys", "/dev");

    public static Mounts of(Capabilities granted, List<String> searchPath) {

        List<String> reserved = new ArrayList<>(SYSTEM);
        // A program's libraries lie beside its bin directory.
        searchPath.stream()
                .filter(directory -> !directory.equals("/"))
                .forEach(directory -> reserved.add(directory.replaceFirst("(?<=.)/s?bin/?$", "")));
        Set<String> scratch = Grants.scratch(granted);
        scratch.stream().filter(path -> !path.equals("/dev/shm")).forEach(path -> Grants.requireFree(path, reserved));
        Grants.check(granted);
        Map<String, HostObject> roots = new TreeMap<>();
        for (HostObject root : granted.readOnlyRoots()) {
            Grants.requireFree(root.sandboxPath(), reserved);
            if (roots.put(root.sandboxPath(), root) != null || scratch.contains(root.sandboxPath())) {
                throw new RequestRefusedException(root.sandboxPath() + " is granted twice; move one of the grants");
            }
        }
        return new Mounts(scratch, roots);
    }

    /** Returns each root's device and inode, as {@code init.pl} writes them, having checked that it is the granted one. */
    public Map<String, String> identities() {
        Map<String, String> identities = new TreeMap<>();
        roots.forEach((path, root) -> {
            try {
                long device = (Long) Files.getAttribute(root.realPath(), "unix:dev");
                long inode = (Long) Files.getAttribute(root.realPath(), "unix:ino");
                identities.put(path, Long.toUnsignedString(device) + ":" + Long.toUnsignedString(inode));
            } catch (IOException e) {
                // It has no identity, and is refused below.
            }
            Grants.requireSame(identities.containsKey(path) && root.isAt(root.realPath()), path);
        });
        return identities;
    }
}
