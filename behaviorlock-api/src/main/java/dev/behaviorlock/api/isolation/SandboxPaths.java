package dev.behaviorlock.api.isolation;

/** Checks paths inside a sandbox, which are Linux paths whatever the host is. */
final class SandboxPaths {
    static String check(String path) {
        String closed = path + "/";
        boolean plain = !closed.contains("//") && !closed.contains("/./") && !closed.contains("/../");
        if (!path.equals("/") && !(path.startsWith("/") && plain && path.indexOf(0) < 0)) {
            throw new IllegalArgumentException("'" + path + "' is not an absolute path in normal form");
        }
        return path;
    }
}
