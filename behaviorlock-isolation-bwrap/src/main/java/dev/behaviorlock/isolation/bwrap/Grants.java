package dev.behaviorlock.isolation.bwrap;

import dev.behaviorlock.api.isolation.Capabilities;
import dev.behaviorlock.api.isolation.HostObject;
import dev.behaviorlock.api.isolation.RequestRefusedException;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;

/** Examines the host's objects before they are mounted. */
final class Grants {
    private static final int READ = 4;
    private static final int WRITE = 2;
    private static final int SEARCH = 1;
    private static final int TYPE = 0170000;
    private static final int SOCKET = 0140000;
    private static final int FIFO = 0010000;

    private Grants() {}

    /** Refuses a grant that was replaced, that gives more than it says, or that would give the dropped user nothing. */
    static void check(Host host, Capabilities capabilities) throws IOException {
        check(host, capabilities.readOnlyRoots(), READ);
        check(host, capabilities.devices(), READ);
        check(host, capabilities.writableRoots(), WRITE);
        check(host, capabilities.unixSockets(), WRITE);
        for (List<HostObject> roots : List.of(capabilities.readOnlyRoots(), capabilities.writableRoots())) {
            for (HostObject root : roots) {
                refuseChannels(root.realPath(), capabilities.unixSockets());
            }
        }
    }

    /** A socket or a FIFO reaches its other end on the host even through a read-only mount. */
    private static void refuseChannels(Path root, List<HostObject> sockets) throws IOException {
        Files.walkFileTree(root, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes kind) throws IOException {
                if (kind.isOther() && sockets.stream().noneMatch(socket -> socket.isAt(file))) {
                    int type = (Integer) Files.getAttribute(file, "unix:mode") & TYPE;
                    if (type == SOCKET || type == FIFO) {
                        throw new RequestRefusedException(file + " is a socket or a FIFO, through which the workload"
                                + " would reach the host; grant a root without it, or grant the socket as well");
                    }
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException failure) {
                if (Files.isExecutable(file)) {
                    throw new RequestRefusedException(
                            file + " can be entered but not listed, so it may hide a socket; change its mode", failure);
                }
                return FileVisitResult.CONTINUE;
            }
        });
    }

    private static void check(Host host, List<HostObject> objects, int access) throws IOException {
        for (HostObject object : objects) {
            if (!object.isAt(object.realPath())) {
                throw replaced(object);
            }
            if (host.isRoot() && !allows(object.realPath(), access)) {
                throw new RequestRefusedException("under root the workload is user " + Host.WORKLOAD_ID
                        + ", who cannot " + (access == READ ? "read " : "write ") + object.realPath()
                        + "; change its owner or its mode");
            }
        }
    }

    static RequestRefusedException replaced(HostObject object) {
        return new RequestRefusedException(
                object.realPath() + " is no longer the object that was granted; grant it again if that is intended");
    }

    /** Returns whether the dropped user can pass through the directories above each source. */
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
        boolean owner = Files.getAttribute(path, "unix:uid").equals(Host.WORKLOAD_ID);
        boolean group = Files.getAttribute(path, "unix:gid").equals(Host.WORKLOAD_ID);
        return (mode >> (owner ? 6 : group ? 3 : 0) & access) != 0;
    }
}
