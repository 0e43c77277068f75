package dev.behaviorlock.api.isolation;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Holds a set of capabilities to what its {@link IsolationProfile} allows. */
final class ProfileCeiling {
    private static final List<String> HOST_INTERNALS = List.of("/etc", "/proc", "/sys", "/dev", "/run", "/boot");

    static void check(Capabilities granted) {
        require(granted, IsolationProfile.APPLICATION, "a gateway", granted.destinations());
        require(granted, IsolationProfile.APPLICATION, "a writable root", granted.writableRoots());
        require(granted, IsolationProfile.APPLICATION, "a Unix socket", granted.unixSockets());
        require(granted, IsolationProfile.ADMINISTRATIVE, "a device", granted.devices());
        Stream.concat(granted.readOnlyRoots().stream(), granted.writableRoots().stream())
                .map(HostObject::realPath)
                .filter(ProfileCeiling::exposesHost)
                .forEach(root -> require(granted, IsolationProfile.ADMINISTRATIVE, "the root " + root, List.of(root)));
    }

    private static boolean exposesHost(Path root) {
        boolean wholeHome = home().startsWith(root)
                || root.equals(Path.of("/root"))
                || (root.startsWith("/home") && root.getNameCount() <= 2);
        return wholeHome || root.getNameCount() == 0 || HOST_INTERNALS.stream().anyMatch(root::startsWith);
    }

    /** Roots have their links resolved, so the home directory must too. */
    private static Path home() {
        Path home = Path.of(System.getProperty("user.home"));
        try {
            return home.toRealPath();
        } catch (IOException e) {
            return home;
        }
    }

    private static void require(Capabilities granted, IsolationProfile needed, String what, List<?> grants) {
        if (!grants.isEmpty() && granted.profile().compareTo(needed) < 0) {
            throw new IllegalArgumentException(what + " needs the " + needed.id() + " profile, not "
                    + granted.profile().id());
        }
    }
}
