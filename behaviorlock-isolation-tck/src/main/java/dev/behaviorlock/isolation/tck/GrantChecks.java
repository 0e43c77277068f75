package dev.behaviorlock.isolation.tck;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.isolation.Authorization;
import dev.behaviorlock.api.isolation.Capabilities;
import dev.behaviorlock.api.isolation.Feature;
import dev.behaviorlock.api.isolation.RequestRefusedException;
import dev.behaviorlock.api.isolation.Restriction;
import dev.behaviorlock.api.isolation.RunOutcome;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A capability is honoured exactly or refused, and never ignored. */
interface GrantChecks {
    @Test
    default void startsThreadsButNoProcessWithoutTheGrant(ProbedBackend backend) throws Exception {
        FinishedRun seen = backend.plan("thread")
                .then("spawn")
                .granting(Capabilities.restricted())
                .run()
                .ended(RunOutcome.COMPLETED);
        assertEquals("0", seen.fact("thread"));
        assertNotEquals("7", seen.facts().get("child"), "a process was started");
        assertTrue(seen.denied(Restriction.PROCESS_CREATION), "the denial is not listed");
        assertEquals("7", backend.plan("spawn").run().fact("child"));
    }

    @Test
    default void bindsAReadOnlyRootToTheObjectThatWasGranted(ProbedBackend backend, @TempDir Path directory)
            throws Exception {
        Path granted = HostView.shared(directory, "granted");
        Path other = HostView.shared(directory, "other");
        HostView.open(Files.writeString(granted.resolve("name"), "granted"));
        HostView.open(Files.writeString(other.resolve("name"), "other"));
        Path link = Files.createSymbolicLink(directory.resolve("link"), granted);
        PlannedRun plan = backend.plan("read", "/data/name")
                .then("write", "/data/new")
                .granting(Capabilities.restricted().readOnlyRoot(link, "/data"));
        Files.delete(link);
        Files.createSymbolicLink(link, other);
        plan.runUnlessRefused().ifPresent(seen -> {
            assertEquals("granted", seen.fact("/data/name"));
            assertEquals("EROFS", seen.fact("/data/new"));
            assertFalse(seen.result().enforcement().toString().contains(directory.toString()), "a host path is told");
        });
    }

    @Test
    default void refusesARootThatWasReplaced(ProbedBackend backend, @TempDir Path directory) throws Exception {
        Path granted = HostView.shared(directory, "granted");
        PlannedRun plan =
                backend.plan("exit", "0").granting(Capabilities.restricted().readOnlyRoot(granted, "/data"));
        Files.move(granted, directory.resolve("moved"));
        HostView.shared(directory, "granted");
        assertThrows(RequestRefusedException.class, plan::run);
    }

    @Test
    default void honoursOrRefusesAWritableRoot(ProbedBackend backend, @TempDir Path directory) throws Exception {
        Path root = HostView.shared(directory, "root");
        PlannedRun plan = backend.plan("write", "/data/new")
                .granting(Capabilities.application().writableRoot(root, "/data"));
        boolean ran = plan.runUnlessRefused().isPresent();
        assertEquals(ran ? List.of("new") : List.of(), HostView.names(root), "the grant was ignored");
    }

    @Test
    default void honoursOrRefusesAUnixSocket(ProbedBackend backend, @TempDir Path directory) throws Exception {
        Path socket = HostView.shared(directory, "d").resolve("s");
        try (HostListener listener = HostListener.at(socket)) {
            PlannedRun plan = backend.plan("unix", "/data/socket")
                    .granting(Capabilities.application().unixSocket(socket, "/data/socket"));
            boolean ran = plan.runUnlessRefused().isPresent();
            assertEquals(ran ? 1 : 0, listener.callers(), "the grant was ignored");
        }
    }

    @Test
    default void honoursOrRefusesADevice(ProbedBackend backend) throws Exception {
        PlannedRun plan = backend.plan("write", "/dev/granted")
                .granting(Capabilities.administrative(Authorization.because("the test kit grants a harmless device"))
                        .device(Path.of("/dev/full"), "/dev/granted"));
        plan.runUnlessRefused().ifPresent(seen -> assertEquals("ENOSPC", seen.fact("/dev/granted")));
    }

    @Test
    default void refusesAFeatureThatItDoesNotKnow(ProbedBackend backend) {
        PlannedRun plan =
                backend.plan("exit", "0").asking(request -> request.demanded(Set.of(Feature.of("of-a-later-release"))));
        assertThrows(RequestRefusedException.class, plan::run);
    }
}
