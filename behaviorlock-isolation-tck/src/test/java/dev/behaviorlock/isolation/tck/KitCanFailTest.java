package dev.behaviorlock.isolation.tck;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.isolation.IsolatedRunner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

/** Each check must fail a backend that breaks its rule, and for that reason. */
class KitCanFailTest {
    private static final IsolatedRunnerContract KIT = new IsolatedRunnerContract() {
        @Override
        protected IsolatedRunner runner() {
            return new LeakyRunner();
        }
    };

    private final Bench bench = new Bench(KIT);

    @TempDir
    Path directory;

    private static DynamicTest fails(String reason, Executable check) {
        return DynamicTest.dynamicTest(reason, () -> {
            String message = assertThrows(AssertionError.class, check).getMessage();
            assertTrue(message.contains(reason), message);
        });
    }

    private Path fresh() throws IOException {
        return Files.createTempDirectory(directory, "");
    }

    @TestFactory
    Stream<DynamicTest> failsABackendThatRunsOnTheHost() {
        return Stream.of(
                fails("a file of the host is visible", () -> KIT.hidesTheHostsFilesAndHome(bench, fresh())),
                fails("variables were passed on", () -> KIT.passesOnNoVariable(bench)),
                fails("the pid namespace is the host's", () -> KIT.sharesNoNamespace(bench)),
                fails("other devices are present", () -> KIT.hasOnlyHarmlessDevices(bench)),
                fails("a listener of the host", () -> KIT.leavesTheHostsListenersUnreached(bench, fresh())),
                fails("a process was started", () -> KIT.startsThreadsButNoProcessWithoutTheGrant(bench)),
                fails("the grant was ignored", () -> KIT.honoursOrRefusesAUnixSocket(bench, fresh())),
                fails("nothing was thrown", () -> KIT.refusesARootThatWasReplaced(bench, fresh())),
                fails("nothing was thrown", () -> KIT.refusesAnUnknownOptionAndStaysAsItWas(bench)),
                fails("nothing was thrown", () -> KIT.refusesAFeatureThatItDoesNotKnow(bench)),
                fails("a forged line is in the trace", () -> KIT.believesNothingOnStandardOutputOrError(bench)),
                fails("the sink was closed", () -> KIT.leavesTheSinkOpen(bench)),
                fails("seccomp was not refused", () -> KIT.refusesTheWorkloadsOwnSeccompFilter(bench)),
                fails("untraced was not refused", () -> KIT.refusesAnUntracedChild(bench)),
                fails("expected: <CANCELLED>", () -> KIT.startsNothingAfterRevocation(bench)),
                fails("memory", () -> KIT.reportsAMechanismForEveryRestriction(bench)));
    }

    @Test
    void failsABackendThatLeavesPrivilegesWithinReach() {
        assertThrows(AssertionError.class, () -> KIT.runsAsAUserWithNoPrivilegeToGain(bench));
    }

    @TestFactory
    Stream<DynamicTest> stopsBeforeAWorkloadCouldReachTheHostsProcesses() {
        return Stream.of(fails("the pid namespace is the host's", bench::requireOwnProcesses));
    }

    @TestFactory
    Stream<DynamicTest> failsABackendThatFallsBackToTheHost() {
        FailClosedContract closed = new FailClosedContract() {
            @Override
            protected IsolatedRunner runner() {
                return new LeakyRunner();
            }
        };
        return Stream.of(
                fails("the probe said yes", closed::probeGivesCauseAndRemedy),
                fails("the step ran on the host", () -> closed.neverFallsBackToTheHost(fresh())));
    }

    @Test
    void passesWhatEvenThatBackendDoesRight() throws Exception {
        KIT.hasAPlainIdAndAPublicConstructor(bench);
        KIT.constructorLoadsNoNativeCodeAndStartsNothing(bench, directory);
        assertEquals("7", bench.trial("spawn").run().exited(0).fact("child"));
    }
}
