package dev.behaviorlock.api.isolation;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;

/**
 * A directory, file, device or socket of the host, bound to the object that its path named when it was granted.
 * Changing a link afterwards changes nothing, and a backend refuses the request if the object itself was replaced.
 */
public final class HostObject {
    private final Path realPath;
    private final Object key;
    private final String sandboxPath;

    private HostObject(Path realPath, Object key, String sandboxPath) {
        this.realPath = realPath;
        this.key = key;
        this.sandboxPath = sandboxPath;
    }

    static HostObject bind(Path host, String sandboxPath) {
        try {
            Path real = host.toRealPath();
            return new HostObject(real, keyOf(real), SandboxPaths.check(sandboxPath));
        } catch (IOException e) {
            throw new IllegalArgumentException("cannot grant " + host + ": it cannot be opened", e);
        }
    }

    /** A directory or a file granted under such a name would escape the ceiling on roots. */
    static HostObject bindSpecial(Path host, String sandboxPath, String kind) {
        HostObject object = bind(host, sandboxPath);
        if (Files.isDirectory(object.realPath) || Files.isRegularFile(object.realPath)) {
            throw new IllegalArgumentException("cannot grant " + host + ": it is not a " + kind);
        }
        return object;
    }

    private static Object keyOf(Path path) throws IOException {
        Object key = Files.readAttributes(path, BasicFileAttributes.class).fileKey();
        return key != null ? key : path.toRealPath();
    }

    /** Returns where the object was when it was granted, with every link resolved. */
    public Path realPath() {
        return realPath;
    }

    /** Returns where the workload sees it. */
    public String sandboxPath() {
        return sandboxPath;
    }

    /** Returns whether a path, such as that of the mount as the sandbox has it, leads to the granted object. */
    public boolean isAt(Path path) {
        try {
            return key.equals(keyOf(path));
        } catch (IOException e) {
            return false;
        }
    }

    boolean isWithin(HostObject parent) {
        return key.equals(parent.key) || (realPath.startsWith(parent.realPath) && parent.isAt(parent.realPath));
    }
}
