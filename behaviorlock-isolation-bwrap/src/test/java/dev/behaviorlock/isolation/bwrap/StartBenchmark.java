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
    private static final int ROUNDS = 100;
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
        long[] ours = new long[ROUNDS];
        long[] bare = new long[ROUNDS];
        for (int round = 0; round < ROUNDS; round++) {
            long start = System.nanoTime();
            Runs.output(Runs.runner().run(request));
            long middle = System.nanoTime();
            assertEquals(0, new ProcessBuilder(command).start().waitFor());
            ours[round] = middle - start;
            bare[round] = System.nanoTime() - middle;
        }
        System.out.printf(
                Locale.ROOT,
                "API %.1f ms, command %.1f ms, ratio %.2f%n",
                median(ours),
                median(bare),
                median(ours) / median(bare));
    }

    private static double median(long[] nanos) {
        return Arrays.stream(nanos).sorted().toArray()[nanos.length / 2] / 1e6;
    }
}
