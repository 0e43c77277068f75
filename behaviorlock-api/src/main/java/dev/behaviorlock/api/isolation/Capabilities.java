package dev.behaviorlock.api.isolation;

import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import org.immutables.value.Value;
import org.jspecify.annotations.Nullable;

/**
 * The authority of a run. It starts empty and is granted piece by piece, within the ceiling of an
 * {@link IsolationProfile}. It can be narrowed and revoked, and never widened.
 */
@Value.Immutable
@SuppressWarnings("immutables:incompat") // Its Builder checks each grant, and so does not extend the generated one.
public abstract class Capabilities {
    Capabilities() {}

    /** Starts with no authority, under {@link IsolationProfile#RESTRICTED}. */
    public static Builder restricted() {
        return new Builder(IsolationProfile.RESTRICTED, null);
    }

    /** Starts with no authority, under {@link IsolationProfile#APPLICATION}. */
    public static Builder application() {
        return new Builder(IsolationProfile.APPLICATION, null);
    }

    /** Starts with no authority, under {@link IsolationProfile#ADMINISTRATIVE}. */
    public static Builder administrative(Authorization authorization) {
        return new Builder(IsolationProfile.ADMINISTRATIVE, Objects.requireNonNull(authorization, "authorization"));
    }

    /** Returns the ceiling. */
    public abstract IsolationProfile profile();

    /** Returns the authorization of an administrative profile. */
    public abstract Optional<Authorization> authorization();

    /** Returns the host directories and files that may be read. */
    public abstract List<HostObject> readOnlyRoots();

    /** Returns the host directories that may be written. */
    public abstract List<HostObject> writableRoots();

    /** Returns the devices of the host that may be opened. */
    public abstract List<HostObject> devices();

    /** Returns the sockets of the host that may be connected to. */
    public abstract List<HostObject> unixSockets();

    /** Returns the private writable directories, which start empty and vanish with the run. */
    public abstract List<String> scratch();

    /** Returns the names of the variables that steps may set. */
    public abstract Set<String> variables();

    /** Returns what may be addressed through the gateway; none means no network. */
    public abstract List<Destination> destinations();

    /** Returns whether a step may start processes. Threads need no grant. */
    public abstract boolean processCreation();

    /** Returns the limits. */
    public abstract Limits limits();

    abstract Revocation revocation();

    Set<Feature> features() {
        Set<Feature> used = new LinkedHashSet<>();
        use(used, Feature.READ_ONLY_ROOTS, readOnlyRoots());
        use(used, Feature.WRITABLE_ROOTS, writableRoots());
        use(used, Feature.DEVICES, devices());
        use(used, Feature.UNIX_SOCKETS, unixSockets());
        use(used, Feature.GATEWAY, destinations());
        return used;
    }

    private static void use(Set<Feature> used, Feature feature, List<?> grants) {
        if (!grants.isEmpty()) {
            used.add(feature);
        }
    }

    /**
     * Returns the capabilities of a child task, which are revoked when these are.
     *
     * @throws IllegalArgumentException if the child asks for anything that these do not hold, a higher limit included
     */
    public Capabilities narrow(Builder wanted) {
        Capabilities child = wanted.build(revocation());
        List<HostObject> readable = Stream.concat(readOnlyRoots().stream(), writableRoots().stream())
                .toList();
        requireHeld("profile", child.profile().compareTo(profile()) <= 0);
        requireHeld("read-only roots", within(child.readOnlyRoots(), readable, HostObject::isWithin));
        requireHeld("writable roots", within(child.writableRoots(), writableRoots(), HostObject::isWithin));
        requireHeld("devices", within(child.devices(), devices(), HostObject::isWithin));
        requireHeld("Unix sockets", within(child.unixSockets(), unixSockets(), HostObject::isWithin));
        requireHeld("scratch directories", scratch().containsAll(child.scratch()));
        requireHeld("variables", variables().containsAll(child.variables()));
        requireHeld("destinations", within(child.destinations(), destinations(), (asked, held) -> held.covers(asked)));
        requireHeld("process creation", processCreation() || !child.processCreation());
        requireHeld("limits", child.limits().cappedBy(limits()).equals(child.limits()));
        return child;
    }

    private static <T> boolean within(List<T> asked, List<T> held, BiPredicate<T, T> isWithin) {
        return asked.stream().allMatch(one -> held.stream().anyMatch(other -> isWithin.test(one, other)));
    }

    private static void requireHeld(String what, boolean held) {
        if (!held) {
            throw new IllegalArgumentException("a child task cannot widen its parent's " + what);
        }
    }

    /** Ends every run that uses these capabilities or ones narrowed from them, and closes its connections. */
    public void revoke() {
        revocation().revoke();
    }

    /** Returns whether these capabilities, or ones that they were narrowed from, were revoked. */
    public boolean isRevoked() {
        return revocation().isRevoked();
    }

    /** Calls the listener once on revocation, at once if that has happened. Running the result removes it. */
    public Runnable onRevoke(Runnable listener) {
        return revocation().listen(listener);
    }

    /** Grants capabilities one by one. */
    public static final class Builder {
        private final ImmutableCapabilities.Builder granted = ImmutableCapabilities.builder();

        private Builder(IsolationProfile profile, @Nullable Authorization authorization) {
            granted.profile(profile).authorization(authorization).processCreation(false);
            granted.limits(Limits.builder().build());
        }

        /** Grants reading a host directory or file. */
        public Builder readOnlyRoot(Path host, String sandboxPath) {
            granted.addReadOnlyRoots(HostObject.bind(host, sandboxPath));
            return this;
        }

        /** Grants writing a host directory, whose size the disk limit does not bound. */
        public Builder writableRoot(Path host, String sandboxPath) {
            granted.addWritableRoots(HostObject.bind(host, sandboxPath));
            return this;
        }

        /** Grants a device of the host. */
        public Builder device(Path host, String sandboxPath) {
            granted.addDevices(HostObject.bindSpecial(host, sandboxPath, "device"));
            return this;
        }

        /** Grants connecting to a socket of the host. */
        public Builder unixSocket(Path host, String sandboxPath) {
            granted.addUnixSockets(HostObject.bindSpecial(host, sandboxPath, "socket"));
            return this;
        }

        /** Grants a private writable directory. */
        public Builder scratch(String sandboxPath) {
            granted.addScratch(SandboxPaths.check(sandboxPath));
            return this;
        }

        /** Grants setting a variable. Its value comes from the step, never from the host. */
        public Builder variable(String name) {
            if (name.isEmpty() || name.indexOf('=') >= 0 || name.indexOf(0) >= 0) {
                throw new IllegalArgumentException("'" + name + "' cannot name a variable");
            }
            granted.addVariables(name);
            return this;
        }

        /** Grants addressing a destination through the gateway. */
        public Builder destination(Destination destination) {
            granted.addDestinations(destination);
            return this;
        }

        /** Grants starting processes. */
        public Builder processCreation() {
            granted.processCreation(true);
            return this;
        }

        /** Sets the limits. */
        public Builder limits(Limits limits) {
            granted.limits(limits);
            return this;
        }

        /** Returns the capabilities, or throws {@link IllegalArgumentException} if the profile does not allow one. */
        public Capabilities build() {
            return build(null);
        }

        private Capabilities build(@Nullable Revocation parent) {
            Capabilities built = granted.revocation(new Revocation(parent)).build();
            ProfileCeiling.check(built);
            return built;
        }
    }
}
