package dev.behaviorlock.isolation.bwrap;

import dev.behaviorlock.api.isolation.Availability;
import dev.behaviorlock.api.isolation.Feature;
import dev.behaviorlock.api.isolation.IsolatedRunner;
import dev.behaviorlock.api.isolation.IsolationUnavailableException;
import dev.behaviorlock.api.isolation.RequestRefusedException;
import dev.behaviorlock.api.isolation.RunRequest;
import dev.behaviorlock.api.isolation.RunResult;
import dev.behaviorlock.api.isolation.Toolchain;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Runs workloads in bubblewrap. The options {@code bwrap}, {@code strace} and {@code node} each name a program by its
 * absolute path, and {@code cgroups=off} chooses the watchdog even where a cgroup can be had.
 */
public final class BubblewrapRunner implements IsolatedRunner {
    static final String ID = "bwrap";

    private static final Set<Feature> OFFERED = Set.of(
            Feature.READ_ONLY_ROOTS, Feature.WRITABLE_ROOTS, Feature.DEVICES, Feature.UNIX_SOCKETS, Feature.GATEWAY);

    private final Options options;
    private @Nullable HostSetup host;
    private volatile boolean probed;

    /** Creates one with the default options. */
    public BubblewrapRunner() {
        this(new Options(Map.of()));
    }

    private BubblewrapRunner(Options options) {
        this.options = options;
    }

    @Override
    public String id() {
        return ID;
    }

    @Override
    public int priority() {
        return 200;
    }

    @Override
    public IsolatedRunner configure(Map<String, String> options) {
        return options.isEmpty() ? this : new BubblewrapRunner(this.options.with(options));
    }

    @Override
    public Optional<Toolchain> toolchain() {
        try {
            return Optional.of(host().toolchain());
        } catch (Unusable e) {
            return Optional.empty();
        }
    }

    @Override
    public Availability probe() {
        try {
            HostSetup.requireSupportedSystem();
            Libc.warmUp();
            RunResult result = new BubblewrapRun(host(), options, SelfTest.request(host()), true).run();
            SelfTest.check(result);
            probed = true;
            return Availability.usable(host().toolchain(), result.enforcement());
        } catch (Unusable e) {
            return Availability.unusable(ID, e.cause(), e.remedy());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return Availability.unusable(ID, "the probe was interrupted", "try again");
        }
    }

    @Override
    public RunResult run(RunRequest request) throws InterruptedException {
        request.requireOffered(ID, OFFERED);
        try {
            return new BubblewrapRun(host(), options, request, probed).run();
        } catch (Unusable e) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            throw new IsolationUnavailableException(ID + " cannot run here: " + e.cause() + "; " + e.remedy(), e);
        }
    }

    private synchronized HostSetup host() throws Unusable {
        if (host == null) {
            host = HostSetup.find(options);
        }
        return host;
    }

    /** What {@link #configure} was given. */
    record Options(Map<String, String> values) {
        Options with(Map<String, String> more) {
            Map<String, String> all = new HashMap<>(values);
            for (Map.Entry<String, String> option : more.entrySet()) {
                String name = option.getKey();
                String value = option.getValue();
                String problem = switch (name) {
                    case "bwrap", "strace", "node" ->
                        value.startsWith("/") && value.indexOf(0) < 0 ? "" : "must be an absolute path";
                    case "cgroups" -> value.equals("auto") || value.equals("off") ? "" : "must be auto or off";
                    default -> "is not one of its options: bwrap, strace, node and cgroups";
                };
                if (!problem.isEmpty()) {
                    throw new RequestRefusedException("for the " + ID + " backend, '" + name + "' " + problem);
                }
                all.put(name, value);
            }
            return new Options(Map.copyOf(all));
        }

        boolean cgroups() {
            return !"off".equals(values.get("cgroups"));
        }
    }
}
