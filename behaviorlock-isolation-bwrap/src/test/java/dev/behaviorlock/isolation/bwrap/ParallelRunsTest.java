package dev.behaviorlock.isolation.bwrap;

import static dev.behaviorlock.isolation.bwrap.Runs.output;
import static dev.behaviorlock.isolation.bwrap.Runs.request;
import static dev.behaviorlock.isolation.bwrap.Runs.runner;
import static dev.behaviorlock.isolation.bwrap.Runs.shell;
import static dev.behaviorlock.isolation.bwrap.Runs.workspace;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.behaviorlock.api.isolation.Destination;
import dev.behaviorlock.api.isolation.Input;
import dev.behaviorlock.api.isolation.RunResult;
import dev.behaviorlock.isolation.support.ProcessStatus;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ParallelRunsTest {
    private static String run(int number) throws InterruptedException {
        RunResult result = runner().run(request(
                        workspace().destination(Destination.tcp("a.invalid", 80)), shell("cat n; sleep 600 &"))
                .gateway(connection -> {})
                .grace(Duration.ZERO)
                .inputs(List.of(Input.file("/work/n", String.valueOf(number).getBytes(UTF_8), 0644)))
                .build());
        assertEquals(1, result.survivors().size());
        return output(result);
    }

    private static List<Long> held() throws Exception {
        String own = "behaviorlock-" + ProcessHandle.current().pid() + "-";
        long cgroups = Cgroups.own(
                        ProcessStatus.read(Path.of("/proc/self/cgroup")),
                        ProcessStatus.read(Path.of("/proc/self/mountinfo")))
                .values()
                .stream()
                .flatMap(parent -> Stream.ofNullable(parent.toFile().list()).flatMap(Stream::of))
                .filter(name -> name.startsWith(own))
                .count();
        long threads = Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith("behaviorlock-"))
                .count();
        return List.of(cgroups, threads, ProcessHandle.current().descendants().count());
    }

    /** The JDK closes a process's pipes on a thread of its own, some time after the process is gone. */
    private static int openDescriptors() {
        return new File("/proc/self/fd").list().length;
    }

    @Test
    void aHundredRunsEightAtATimeLeaveNothing() throws Exception {
        run(0);
        int descriptors = openDescriptors();
        ExecutorService pool = Executors.newFixedThreadPool(8);
        try {
            List<Future<String>> runs = new ArrayList<>();
            for (int i = 0; i < 100; i++) {
                int number = i;
                runs.add(pool.submit(() -> run(number)));
            }
            for (int i = 0; i < 100; i++) {
                assertEquals(String.valueOf(i), runs.get(i).get());
            }
        } finally {
            pool.shutdownNow();
        }
        List<Long> nothing = List.of(0L, 0L, 0L);
        for (int wait = 0; wait < 1200 && !(held().equals(nothing) && openDescriptors() <= descriptors); wait++) {
            Thread.sleep(100);
        }
        assertEquals(nothing, held(), "cgroups, threads and processes");
        assertEquals(0, Math.max(0, openDescriptors() - descriptors), "descriptors");
    }
}
