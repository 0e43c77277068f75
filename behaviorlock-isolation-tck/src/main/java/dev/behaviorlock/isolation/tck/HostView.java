package dev.behaviorlock.isolation.tck;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/** What the host can see of a sandbox from outside. */
final class HostView {
    static final Duration PATIENCE = Duration.ofSeconds(80);

    /** For a workload in a virtual machine, which may be emulated and comes after that of a probe. */
    static final Duration BOOT = PATIENCE.multipliedBy(6);

    /** Returns a file of a process, or nothing once that has ended. */
    static String read(long pid, String name) {
        try {
            return Files.readString(Path.of("/proc/" + pid, name), ISO_8859_1);
        } catch (IOException e) {
            return "";
        }
    }

    /** A process that has ended and was not yet reaped has no arguments. */
    static boolean isRunning(ProcessHandle process) {
        return process.isAlive() && !read(process.pid(), "cmdline").isEmpty();
    }

    /** Returns the processes whose arguments hold the text. */
    static List<Long> processes(String text) {
        return ProcessHandle.allProcesses()
                .map(ProcessHandle::pid)
                .filter(pid -> read(pid, "cmdline").contains(text))
                .toList();
    }

    static void await(String what, Duration patience, Callable<Boolean> condition) throws Exception {
        long deadline = System.nanoTime() + patience.toNanos();
        while (!condition.call()) {
            assertTrue(System.nanoTime() - deadline < 0, "gave up waiting for " + what);
            Thread.sleep(50);
        }
    }

    /** Returns the directories of the cgroups that a process is in and this JVM is not. */
    static List<Path> cgroups(long pid) {
        List<String> ours =
                read(ProcessHandle.current().pid(), "cgroup").lines().toList();
        return read(pid, "cgroup")
                .lines()
                .filter(line -> !ours.contains(line))
                .map(line -> line.split(":", 3))
                .map(parts -> Path.of("/sys/fs/cgroup", parts[1].replace("name=", ""), parts[2]))
                .filter(Files::isDirectory)
                .toList();
    }

    /** Makes a directory that the workload's user may use, whoever that is on the host. */
    static Path shared(Path parent, String name) throws IOException {
        Files.setPosixFilePermissions(parent, PosixFilePermissions.fromString("rwxr-xr-x"));
        return open(Files.createDirectory(parent.resolve(name)));
    }

    static Path open(Path path) throws IOException {
        return Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rwxrwxrwx"));
    }

    static List<String> names(Path directory) throws IOException {
        try (Stream<Path> entries = Files.list(directory)) {
            return entries.map(entry -> entry.getFileName().toString()).sorted().toList();
        }
    }
}
