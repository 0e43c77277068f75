package dev.behaviorlock.isolation.support;

import dev.behaviorlock.api.isolation.Capabilities;
import dev.behaviorlock.api.isolation.HostObject;
import dev.behaviorlock.api.isolation.RequestRefusedException;
import dev.behaviorlock.api.text.LinuxPaths;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** What a backend makes of the granted places before it mounts them. */
public final class Grants {
    private static final int TYPE = 0170000;
    private static final int SOCKET = 0140000;
    private static final int FIFO = 0010000;

    /** Returns the scratch directories, each after those that it lies in. */
    public static Set<String> scratch(Capabilities granted) {
        Set<String> scratch = new TreeSet<>(granted.scratch());
        // POSIX semaphores live there, and tools that have a temporary directory expect them.
        if (scratch.contains("/tmp")) {
            scratch.add("/dev/shm");
        }
        return scratch;
    }

    /** Refuses an object of the host that was replaced, or that gives more than it says. */
    public static void check(Capabilities granted) {
        List<HostObject> roots = Stream.concat(granted.readOnlyRoots().stream(), granted.writableRoots().stream())
                .toList();
        Stream.of(roots, granted.devices(), granted.unixSockets())
                .flatMap(List::stream)
                .forEach(object -> requireSame(object.isAt(object.realPath()), object.sandboxPath()));
        try {
            for (HostObject root : roots) {
                refuseChannels(root.realPath(), granted.unixSockets());
            }
        } catch (IOException e) {
            throw new RequestRefusedException("a granted root cannot be examined: " + e, e);
        }
    }

    /** Refuses the request unless what is at this path of the sandbox is the object that was granted. */
    public static void requireSame(boolean same, String path) {
        if (!same) {
            throw new RequestRefusedException("what would be at " + path + " is not the object that was granted: it was"
                    + " replaced, or the sandbox does not share this file system; grant it again, or use an input");
        }
    }

    /** Refuses a grant that would cover one of the sandbox's own paths, or lie in one. */
    public static void requireFree(String path, List<String> reserved) {
        for (String own : reserved) {
            if (LinuxPaths.isWithin(path, own) || LinuxPaths.isWithin(own, path)) {
                throw new RequestRefusedException(
                        "nothing can be granted at " + path + ", since " + own + " is the sandbox's own; move it");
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
}
