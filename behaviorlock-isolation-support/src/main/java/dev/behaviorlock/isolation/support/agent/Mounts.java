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
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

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
        scratch.stream().filter(path -> !path.equals("/dev/shm")).forEach(path -> requireFree(path, reserved));
        try {
            Grants.check(granted);
        } catch (IOException e) {
            throw new RequestRefusedException("a granted root cannot be examined: " + e, e);
        }
        Map<String, HostObject> roots = new TreeMap<>();
        for (HostObject root : granted.readOnlyRoots()) {
            requireFree(root.sandboxPath(), reserved);
            if (roots.put(root.sandboxPath(), root) != null || scratch.contains(root.sandboxPath())) {
                throw new RequestRefusedException(root.sandboxPath() + " is granted twice; move one of the grants");
            }
        }
        return new Mounts(scratch, roots);
    }

    private static void requireFree(String path, List<String> reserved) {
        for (String own : reserved) {
            if (Grants.isWithin(path, own) || Grants.isWithin(own, path)) {
                throw new RequestRefusedException(
                        path + " cannot be granted, because it overlaps the image's " + own + "; move it");
            }
        }
    }

    /** Returns each root's device and inode, as {@code init.pl} writes them, having checked that it is the granted one. */
    public Map<String, String> identities() {
        Map<String, String> identities = new TreeMap<>();
        roots.forEach((path, root) -> {
            try {
                Map<String, Object> status = Files.readAttributes(root.realPath(), "unix:dev,ino");
                if (!root.isAt(root.realPath())) {
                    throw replaced(path);
                }
                identities.put(path, unsigned(status.get("dev")) + ":" + unsigned(status.get("ino")));
            } catch (IOException e) {
                throw replaced(path);
            }
        });
        return identities;
    }

    private static String unsigned(@Nullable Object number) {
        return Long.toUnsignedString((Long) Objects.requireNonNull(number));
    }

    public static RequestRefusedException replaced(String path) {
        return new RequestRefusedException("what would be at " + path + " is not the object that was granted:"
                + " it was replaced, or the engine does not share this file system; grant it again, or use an input");
    }
}
