package dev.behaviorlock.isolation.vm.machine;

import dev.behaviorlock.api.isolation.IsolatedRunner;
import dev.behaviorlock.isolation.tck.IsolatedRunnerContract;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestInfo;

/** A short part of the kit, since each test boots a guest. {@code -Dbehaviorlock.test.vm=whole} runs all of it. */
@Tag("exhaustive")
class VmContractTest extends IsolatedRunnerContract {
    private static final Set<String> SHORT = Set.of(
            "catchesAnyAddressAndPortButNotTheHostsLoopback",
            "bringsBackOnlyRegularFiles",
            "boundsSharedMemory",
            "leavesNoProcessWhenTheJvmIsKilledAndSweepsTheRest");

    @BeforeAll
    static void buildGuest() throws InterruptedException {
        TestGuest.build();
    }

    @BeforeEach
    void select(TestInfo test) {
        Assumptions.assumeTrue(
                "whole".equals(System.getProperty("behaviorlock.test.vm"))
                        || SHORT.contains(test.getTestMethod().orElseThrow().getName()),
                "it runs on demand");
    }

    @Override
    protected IsolatedRunner runner() {
        return TestGuest.runner();
    }

    @Override
    protected Optional<List<ProcessHandle>> virtualMachines(ProcessHandle jvm) {
        return Optional.of(TestGuest.machines(jvm));
    }
}
