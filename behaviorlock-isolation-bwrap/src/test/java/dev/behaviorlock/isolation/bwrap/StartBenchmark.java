package dev.behaviorlock.isolation.bwrap;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.behaviorlock.api.isolation.RunRequest;
import dev.behaviorlock.isolation.support.Tracer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;

/**
 * Times an empty traced sandbox against bare strace and bubblewrap with a minimal file system, in turns. It runs only
 * when it is named with -Dtest.
 */
class StartBenchmark {
    private static final int ROUNDS = 60;
    private static final String SANDBOX = "-o /dev/null bwrap --unshare-all --die-with-parent --new-session"
            + " --ro-bind /usr /usr --symlink usr/bin /bin --symlink usr/lib /lib --symlink usr/lib64 /lib64"
            + " --dev /dev --proc /proc --tmpfs /work --tmpfs /tmp --remount-ro / /bin/true";

    @Test
    void compareWithTheShellCommand() throws Exception {
        List<String> command = new ArrayList<>(List.of("strace"));
        command.addAll(Tracer.arguments(true, false));
        command.addAll(List.of(SANDBOX.split(" ", -1)));
        RunRequest request =
                Runs.request(Runs.workspace(), Runs.command("/bin/true")).build();
        List<String> untranslated = new ArrayList<>(command);
        untranslated.remove("--pidns-translation");
        long[] ours = new long[ROUNDS];
        long[] same = new long[ROUNDS];
        long[] bare = new long[ROUNDS];
        for (int round = 0; round < ROUNDS; round++) {
            long start = System.nanoTime();
            Runs.output(Runs.runner().run(request));
            ours[round] = System.nanoTime() - start;
            same[round] = time(command);
            bare[round] = time(untranslated);
        }
        System.out.printf(
                Locale.ROOT,
                "API %.1f ms: %.2f times the command, %.2f times the command without translated ids%n",
                median(ours),
                median(ours) / median(same),
                median(ours) / median(bare));
    }

    private static long time(List<String> command) throws Exception {
        long start = System.nanoTime();
        assertEquals(0, new ProcessBuilder(command).start().waitFor());
        return System.nanoTime() - start;
    }

    private static double median(long[] nanos) {
        return Arrays.stream(nanos).sorted().toArray()[nanos.length / 2] / 1e6;
    }
}
