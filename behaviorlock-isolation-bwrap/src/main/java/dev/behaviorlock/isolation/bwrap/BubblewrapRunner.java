package dev.behaviorlock.isolation.bwrap;

import dev.behaviorlock.api.isolation.Feature;
import dev.behaviorlock.api.isolation.RequestRefusedException;
import dev.behaviorlock.api.isolation.RunRequest;
import dev.behaviorlock.api.isolation.RunResult;
import dev.behaviorlock.api.isolation.Tool;
import dev.behaviorlock.api.isolation.Toolchain;
import dev.behaviorlock.isolation.support.Architecture;
import dev.behaviorlock.isolation.support.SandboxBackend;
import dev.behaviorlock.isolation.support.SelfTest;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Runs workloads in bubblewrap. The options {@code bwrap}, {@code strace} and {@code node} each name a program by its
 * absolute path, and {@code cgroups=off} chooses the watchdog even where a cgroup can be had.
 */
public final class BubblewrapRunner extends SandboxBackend {
    static final String ID = "bwrap";

    private static final Set<Feature> OFFERED = Set.of(
            Feature.READ_ONLY_ROOTS, Feature.WRITABLE_ROOTS, Feature.DEVICES, Feature.UNIX_SOCKETS, Feature.GATEWAY);

    private final Supplier<HostSetup> host;
    private final boolean useCgroups;

    /** Creates one with the default options. */
    public BubblewrapRunner() {
        this(Map.of());
    }

    private BubblewrapRunner(Map<String, String> options) {
        super(ID, OFFERED, options, BubblewrapRunner::new, "bwrap", "strace", "node", "cgroups");
        String bwrap = pathOption("bwrap");
        String strace = pathOption("strace");
        String node = pathOption("node");
        host = once(() -> HostSetup.find(bwrap, strace, node));
        useCgroups = switch (options.getOrDefault("cgroups", "auto")) {
            case "auto" -> true;
            case "off" -> false;
            default -> throw new RequestRefusedException("for the bwrap backend, 'cgroups' must be auto or off");
        };
    }

    @Override
    public int priority() {
        return 200;
    }

    @Override
    protected Toolchain describe() {
        return host.get().toolchain();
    }

    @Override
    protected RunResult selfTest() throws InterruptedException {
        Architecture architecture = HostSetup.requireSupportedSystem();
        Libc.warmUp();
        NodeInstallation node = host.get().node();
        // A Node in /usr has its libraries there. One that is mounted file by file may lack some.
        Tool mounted = node.mounts().isEmpty() ? null : node.tools().get("node");
        RunRequest request = SelfTest.request(architecture, host.get().perl().toString(), false, mounted);
        return SelfTest.check(execute(request, true), "use a Perl and a Node whose libraries lie in /usr or beside it");
    }

    @Override
    protected RunResult execute(RunRequest request, boolean probed) throws InterruptedException {
        return new BubblewrapRun(host.get(), request).run(useCgroups, probed);
    }
}
