package dev.behaviorlock.isolation.bwrap;

import static dev.behaviorlock.isolation.bwrap.Runs.mode;
import static dev.behaviorlock.isolation.bwrap.Runs.request;
import static dev.behaviorlock.isolation.bwrap.Runs.runner;
import static dev.behaviorlock.isolation.bwrap.Runs.shell;
import static dev.behaviorlock.isolation.bwrap.Runs.workspace;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.isolation.Availability;
import dev.behaviorlock.api.isolation.IsolatedRunner;
import dev.behaviorlock.api.isolation.Limits;
import dev.behaviorlock.api.isolation.Restriction;
import dev.behaviorlock.api.isolation.RunRequest;
import dev.behaviorlock.api.isolation.RunResult;
import dev.behaviorlock.api.isolation.SecurityIncidentException;
import dev.behaviorlock.isolation.support.Programs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The real bubblewrap behind a wrapper that changes one thing. */
class SandboxCheckTest {
    @TempDir
    Path directory;

    /** The edit is Perl that changes the arguments, which are joined by NUL in $_. */
    private IsolatedRunner edited(String edit) throws Exception {
        IsolatedRunner runner = runner();
        Path real =
                Programs.find("bwrap", Programs.SYSTEM, Programs.searchPath()).orElseThrow();
        String script =
                "#!/usr/bin/perl\n$_ = join \"\\0\", @ARGV;\n" + edit + ";\nexec '" + real + "', split /\\0/;\n";
        mode(directory, "rwxr-xr-x");
        Path wrapper = mode(Files.writeString(directory.resolve("bwrap"), script), "rwxr-xr-x");
        return runner.configure(Map.of("bwrap", wrapper.toString()));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "s/--unshare-net\\0// | the host's net namespace",
                "s/--unshare-ipc\\0// | the host's ipc namespace",
                "s/--unshare-pid\\0//; s/--as-pid-1\\0//; s/--proc\\0/--tmpfs\\0/ | pid namespace",
                "s/--as-pid-1\\0// | not its first process",
                "s/--cap-drop/--cap-add/ | holds capabilities",
                "s{--remount-ro\\0/proc\\0}{} | can write to /proc",
                "s{--ro-bind\\0/usr\\0}{--bind\\0/usr\\0} | can write to /usr",
                "$^F = 99; open LEAK, '<', '/dev/null' | holds a descriptor"
            })
    void aWeakerSandboxIsAnIncidentAndRunsNothing(String edit, String finding) throws Exception {
        IsolatedRunner runner = edited(edit);
        Path root = mode(Files.createDirectory(directory.resolve("root")), "rwxrwxrwx");
        RunRequest request = request(workspace().writableRoot(root, "/data"), shell("touch /data/ran"))
                .build();
        String message = assertThrows(SecurityIncidentException.class, () -> runner.run(request))
                .getMessage();
        assertTrue(message.contains(finding), message);
        assertFalse(Files.exists(root.resolve("ran")));
    }

    @Test
    void theProbeNoticesADeviceTooMany() throws Exception {
        IsolatedRunner runner = edited("s{--proc\\0}{--symlink\\0null\\0/dev/extra\\0--proc\\0}");
        assertTrue(assertThrows(SecurityIncidentException.class, runner::probe)
                .getMessage()
                .contains("the device extra"));
    }

    @Test
    void aFailedStartGivesBubblewrapsOwnWords() throws Exception {
        Availability answer = edited("/--version/ or die \"bwrap: Can't mount proc on /newroot/proc\\n\"")
                .probe();
        assertTrue(answer.cause().contains("Can't mount proc"), answer.cause());
        assertTrue(answer.remedy().contains("inside a container"), answer.remedy());
    }

    @Test
    void aBubblewrapThatCannotSizeItsMountsHasThemSizedForIt() throws Exception {
        IsolatedRunner runner = edited("/--version/ and print 'bubblewrap 0.6.1' and exit; /--size/ and die");
        Limits limits = Limits.builder().diskBytes(1 << 20).build();
        String sizes =
                "df --output=size /work /tmp /dev/shm | tail -n 3 | xargs; grep -c ' rw,nosuid,nodev,.* tmpfs ' /proc/self/mountinfo";
        assertEquals(
                "1024 1024 1024\n3",
                Runs.output(runner.run(
                        request(workspace().limits(limits), shell(sizes)).build())));
        RunResult result = runner.run(request(workspace().limits(limits), shell("head -c 2000000 /dev/zero > a"))
                .build());
        assertEquals(Optional.of(Restriction.DISK), result.exceeded());
    }

    @Test
    void aGuardCountsAsTestedOnlyAfterTheProbe() throws Exception {
        runner();
        IsolatedRunner fresh = Runs.configured();
        RunRequest request = request(workspace(), shell(":")).build();
        boolean before = Runs.row(fresh.run(request), Restriction.GUARDS).tested();
        assertTrue(fresh.probe().isUsable());
        boolean after = Runs.row(fresh.run(request), Restriction.GUARDS).tested();
        assertEquals(List.of(false, true), List.of(before, after));
    }
}
