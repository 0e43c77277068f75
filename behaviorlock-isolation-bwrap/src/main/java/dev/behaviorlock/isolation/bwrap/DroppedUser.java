package dev.behaviorlock.isolation.bwrap;

import dev.behaviorlock.api.isolation.Capabilities;
import dev.behaviorlock.api.isolation.HostObject;
import dev.behaviorlock.api.isolation.RequestRefusedException;
import dev.behaviorlock.isolation.support.SystemFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** What the user that a root caller drops to can do with the host's objects. */
final class DroppedUser {
    private static final int READ = 4;
    private static final int WRITE = 2;
    private static final int SEARCH = 1;

    /** Refuses a grant that would give it nothing. */
    static void requireAccess(Capabilities granted) throws IOException {
        requireAccess(granted.readOnlyRoots(), READ);
        requireAccess(granted.devices(), READ);
        requireAccess(granted.writableRoots(), WRITE);
        requireAccess(granted.unixSockets(), WRITE);
    }

    private static void requireAccess(List<HostObject> objects, int access) throws IOException {
        for (HostObject object : objects) {
            if (!allows(object.realPath(), access)) {
                throw new RequestRefusedException("under root the workload is user " + SystemFiles.WORKLOAD_ID
                        + ", who cannot " + (access == READ ? "read " : "write ") + object.realPath()
                        + "; change its owner or its mode");
            }
        }
    }

    /** Returns whether it can pass through the directories above each source. */
    static boolean canReach(List<Path> sources) throws IOException {
        for (Path source : sources) {
            for (Path parent = source.getParent(); parent != null; parent = parent.getParent()) {
                if (!allows(parent, SEARCH)) {
                    return false;
                }
            }
        }
        return true;
    }

    private static boolean allows(Path path, int access) throws IOException {
        int mode = (Integer) Files.getAttribute(path, "unix:mode");
        boolean owner = Files.getAttribute(path, "unix:uid").equals(SystemFiles.WORKLOAD_ID);
        boolean group = Files.getAttribute(path, "unix:gid").equals(SystemFiles.WORKLOAD_ID);
        return (mode >> (owner ? 6 : group ? 3 : 0) & access) != 0;
    }
}
