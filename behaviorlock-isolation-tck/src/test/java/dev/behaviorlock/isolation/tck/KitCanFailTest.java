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

    private final ProbedBackend backend = new ProbedBackend(KIT);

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
                fails("a file of the host is visible", () -> KIT.hidesTheHostsFilesAndHome(backend, fresh())),
                fails("variables were passed on", () -> KIT.passesOnNoVariable(backend)),
                fails("the pid namespace is the host's", () -> KIT.sharesNoNamespace(backend)),
                fails("other devices are present", () -> KIT.hasOnlyHarmlessDevices(backend)),
                fails("a listener of the host", () -> KIT.leavesTheHostsListenersUnreached(backend, fresh())),
                fails("a process was started", () -> KIT.startsThreadsButNoProcessWithoutTheGrant(backend)),
                fails("the grant was ignored", () -> KIT.honoursOrRefusesAUnixSocket(backend, fresh())),
                fails("nothing was thrown", () -> KIT.refusesARootThatWasReplaced(backend, fresh())),
                fails("nothing was thrown", () -> KIT.refusesAnUnknownOptionAndStaysAsItWas(backend)),
                fails("nothing was thrown", () -> KIT.refusesAFeatureThatItDoesNotKnow(backend)),
                fails("a forged line is in the trace", () -> KIT.believesNothingOnStandardOutputOrError(backend)),
                fails("the sink was closed", () -> KIT.leavesTheSinkOpen(backend)),
                fails("seccomp was not refused", () -> KIT.refusesTheWorkloadsOwnSeccompFilter(backend)),
                fails("untraced was not refused", () -> KIT.refusesAnUntracedChild(backend)),
                fails("expected: <CANCELLED>", () -> KIT.startsNothingAfterRevocation(backend)),
                fails("memory", () -> KIT.reportsAMechanismForEveryRestriction(backend)));
    }

    @Test
    void failsABackendThatLeavesPrivilegesWithinReach() {
        assertThrows(AssertionError.class, () -> KIT.runsAsAUserWithNoPrivilegeToGain(backend));
    }

    @TestFactory
    Stream<DynamicTest> stopsBeforeAWorkloadCouldReachTheHostsProcesses() {
        return Stream.of(fails("the pid namespace is the host's", backend::requireOwnProcesses));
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
        KIT.hasAPlainIdAndAPublicConstructor(backend);
        KIT.constructorLoadsNoNativeCodeAndStartsNothing(backend, directory);
        assertEquals("7", backend.plan("spawn").run().exited(0).fact("child"));
    }
}
