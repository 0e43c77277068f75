package dev.behaviorlock.isolation.docker.sandbox;

import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.behaviorlock.api.isolation.Limits;
import dev.behaviorlock.api.isolation.RequestRefusedException;
import dev.behaviorlock.api.isolation.SecurityIncidentException;
import dev.behaviorlock.isolation.support.SetupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** The real engine isolates, so the answers of one that does not are made up: each is right but for one fact. */
class ContainerCheckTest {
    private static final Limits LIMITS =
            Limits.builder().memoryBytes(1 << 30).processes(10).build();

    private static void verify(String name, String value) {
        verify(name, value, false);
    }

    private static void verify(String name, String value, boolean isPodman) {
        Map<String, String> facts = new HashMap<>(Map.of(
                "routes", "0",
                "NoNewPrivs", "1",
                "CapBnd", "00000000000800c2",
                "TracerPid", "7",
                "writable", "/work",
                "memory", "1073741824",
                "processes", "13",
                "counted", "1",
                "root /data", "1:2"));
        List.of("pid", "mnt", "net", "ipc", "uts").forEach(kind -> facts.put(kind, kind + ":[1]"));
        facts.put(name, value);
        ContainerCheck.verify(facts, LIMITS, Set.of("/work"), Map.of("/data", "1:2"), isPodman);
    }

    @Test
    void aContainerThatIsNotIsolatedIsAnIncident() throws IOException {
        verify("routes", "0");
        Map.of(
                        "net",
                                Files.readSymbolicLink(Path.of("/proc/self/ns/net"))
                                        .toString(),
                        "pid", "pid:[4026531836]",
                        "mnt", "",
                        "routes", "1",
                        "NoNewPrivs", "0",
                        "CapBnd", "00000000002800c2",
                        "TracerPid", "0",
                        "writable", "/work\0/run/secrets")
                .forEach((name, value) ->
                        assertThrows(SecurityIncidentException.class, () -> verify(name, value), name));
    }

    @Test
    void onlyPodmansContainerMayChangeOwners() {
        verify("CapBnd", "00000000000800c3", true);
        assertThrows(SecurityIncidentException.class, () -> verify("CapBnd", "00000000000800c3", false));
        assertThrows(SecurityIncidentException.class, () -> verify("CapBnd", "00000000002800c3", true));
    }

    @Test
    void aLimitThatTheEngineDroppedStopsTheRun() {
        Map.of("memory", "9223372036854771712", "processes", "", "counted", "")
                .forEach((name, value) -> assertThrows(SetupException.class, () -> verify(name, value), name));
    }

    @Test
    void anotherObjectAtARootIsRefused() {
        assertThrows(RequestRefusedException.class, () -> verify("root /data", "1:3"));
    }
}
