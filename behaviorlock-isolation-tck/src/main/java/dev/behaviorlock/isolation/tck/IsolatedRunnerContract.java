package dev.behaviorlock.isolation.tck;

import dev.behaviorlock.api.isolation.IsolatedRunner;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Each MUST of {@link IsolatedRunner} as a test. The tests need Linux, a {@code node} in the backend's toolchain, and
 * {@code cc} on the host for one small program. Where the backend's probe says no they are skipped, unless the variable
 * {@code CI} is {@code true}: then they fail.
 *
 * <p>The workloads are inert and bounded, but some flood or signal whatever is around them. Try a backend that may not
 * isolate at all on a disposable machine. A subclass needs a constructor without arguments, because one test runs the
 * backend in a second JVM. The tests themselves are no API: a
 * later release may add and rename them.
 */
@ExtendWith(BackendResolver.class)
@Timeout(value = 10, unit = TimeUnit.MINUTES)
public abstract class IsolatedRunnerContract
        implements ProviderChecks,
                StepChecks,
                FileChecks,
                HostChecks,
                GrantChecks,
                GatewayChecks,
                LimitChecks,
                TraceChecks,
                GuardChecks,
                CleanUpChecks {
    /** For subclasses. */
    protected IsolatedRunnerContract() {}

    /** Returns the backend to test, configured and ready to probe. */
    protected abstract IsolatedRunner runner();

    /**
     * Names what the backend's finished runs have left in places that only its author knows, such as an engine's list of
     * containers. The kit itself looks for processes, mounts, cgroups and temporary files.
     */
    protected List<String> leftovers() throws Exception {
        return List.of();
    }

    /**
     * For a backend whose workloads run under a kernel of their own, returns the host's processes that are the virtual
     * machines which it runs for a JVM at this moment. The kit then holds these, in place of the workload's processes, to
     * what it asks on the host: they are not root, and they end with the run and with the JVM.
     *
     * @return nothing if a workload is a process of the host; an empty list if no machine is running
     */
    protected Optional<List<ProcessHandle>> virtualMachines(ProcessHandle jvm) {
        return Optional.empty();
    }
}
