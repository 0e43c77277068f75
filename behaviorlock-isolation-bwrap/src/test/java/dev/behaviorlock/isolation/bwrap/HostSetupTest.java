package dev.behaviorlock.isolation.bwrap;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.isolation.Availability;
import dev.behaviorlock.api.isolation.IsolationUnavailableException;
import dev.behaviorlock.api.isolation.RequestRefusedException;
import dev.behaviorlock.api.isolation.RunRequest;
import dev.behaviorlock.api.isolation.Step;
import dev.behaviorlock.isolation.support.Programs;
import dev.behaviorlock.isolation.support.SetupException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Hosts other than this one. */
class HostSetupTest {
    /** Runs in a JVM of its own, which lists the classes that it loads. */
    static final class OtherJvm {
        private OtherJvm() {}

        public static void main(String[] arguments) throws Exception {
            BubblewrapRunner runner = new BubblewrapRunner();
            System.out.println("toolchain " + runner.toolchain().isPresent());
            if (arguments.length > 0) {
                System.setProperty("os.name", arguments[0]);
                BubblewrapRunner foreign = new BubblewrapRunner();
                Availability answer = foreign.probe();
                Step step = Step.builder().command(List.of("/bin/true")).build();
                try {
                    foreign.run(RunRequest.builder().steps(List.of(step)).build());
                } catch (IsolationUnavailableException e) {
                    System.out.println("refused: " + answer.cause());
                }
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"Mac OS X", "Windows 11"})
    void neitherTheToolchainNorAnotherSystemLoadsNativeCode(String system) throws Exception {
        Runs.runner();
        Process jvm = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-verbose:class",
                        "-cp",
                        System.getProperty("java.class.path"),
                        OtherJvm.class.getName(),
                        system)
                .redirectErrorStream(true)
                .start();
        String printed = new String(jvm.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertTrue(printed.contains("toolchain true"));
        assertTrue(printed.contains("refused: bubblewrap needs Linux, and this is " + system));
        assertTrue(printed.contains(HostSetup.class.getName() + " source:"));
        assertFalse(printed.contains("com.sun.jna"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "setting up uid map: Permission denied | proc/sys/kernel/apparmor_restrict_unprivileged_userns | 1 | apparmor_parser",
                "loopback: Failed RTM_NEWADDR: Operation not permitted | proc/sys/kernel/apparmor_restrict_unprivileged_userns | 1 | apparmor_parser",
                "setting up uid map: Permission denied | proc/sys/kernel/apparmor_restrict_unprivileged_userns | 0 | for an ordinary user",
                "No permissions to create new namespace | .dockerenv | 0 | inside a container",
                "No permissions to create new namespace | proc/sys/kernel/unprivileged_userns_clone | 0 | unprivileged_userns_clone=1",
                "Creating new namespace failed: No space left on device | proc/sys/user/max_user_namespaces | 0 | max_user_namespaces=",
                "PTRACE_TRACEME: Operation not permitted | proc/sys/kernel/yama/ptrace_scope | 3 | ptrace_scope"
            })
    void eachKnownFailureHasItsRemedy(String printed, String file, String value, String remedy, @TempDir Path root)
            throws Exception {
        Files.createDirectories(root.resolve(file).getParent());
        Files.writeString(root.resolve(file), value + "\n");
        SetupException unusable = Remedies.explain(printed, root);
        assertTrue(unusable.problem().contains(printed));
        assertTrue(unusable.remedy().contains(remedy), unusable.remedy());
    }

    @ParameterizedTest
    @CsvSource({"bubblewrap 0.6.1, true", "bubblewrap 0.12.0, true", "bubblewrap 0.4.1, false", "1.0, true", "'', false"
    })
    void versionsAreComparedByNumber(String printed, boolean enough) {
        assertEquals(enough, Programs.isAtLeast(Programs.version(printed), "0.6"));
    }

    @ParameterizedTest
    @CsvSource({"bwrap, relative", "node, ''", "cgroups, v2", "image, /a"})
    void aWrongOptionIsRefused(String name, String value) {
        assertThrows(RequestRefusedException.class, () -> new BubblewrapRunner().configure(Map.of(name, value)));
    }

    @Test
    void findsTheCallersCgroupsWhereverTheyAreMounted() {
        String membership = "4:memory:/docker/a/job\n2:cpu,cpuacct:/other\n0::/user.slice/session.scope\n";
        String mounts = """
                30 24 0:26 /docker/a /sys/fs/cgroup/memory rw - cgroup cgroup rw,memory
                31 24 0:27 /docker/a /sys/fs/cgroup/cpu,cpuacct rw - cgroup cgroup rw,cpu,cpuacct
                32 24 0:28 / /sys/fs/cgroup/unified rw shared:9 - cgroup2 cgroup2 rw,nsdelegate
                """;
        assertEquals(
                Map.of(
                        "memory", Path.of("/sys/fs/cgroup/memory/job"),
                        "", Path.of("/sys/fs/cgroup/unified/user.slice/session.scope")),
                Cgroups.own(membership, mounts));
    }
}
