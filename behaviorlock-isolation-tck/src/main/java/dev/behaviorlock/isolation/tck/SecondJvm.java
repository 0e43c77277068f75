package dev.behaviorlock.isolation.tck;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs a backend in a JVM of its own, whose variables, temporary directory, output and death the test controls. */
final class SecondJvm {
    private static final String SECRET = "TCK_SECRET";
    private static final String TRACED = "the trace shows the workload";

    static Path temporary(Path directory) {
        return directory.resolve("t");
    }

    static Process start(Path directory, String task, Class<?> subject, String token) throws IOException {
        if (!Files.exists(temporary(directory))) {
            HostView.shared(directory, "t");
        }
        String classes = Stream.of("jdk.module.path", "java.class.path")
                .map(name -> System.getProperty(name, ""))
                .filter(path -> !path.isEmpty())
                .collect(Collectors.joining(File.pathSeparator));
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        ProcessBuilder jvm = new ProcessBuilder(java, "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-cp", classes);
        jvm.command().add("-Djava.io.tmpdir=" + temporary(directory));
        jvm.command().addAll(List.of(SecondJvm.class.getName(), task, subject.getName(), token));
        jvm.environment().put(SECRET, token);
        return jvm.redirectErrorStream(true)
                .redirectOutput(directory.resolve("output").toFile())
                .start();
    }

    /** Returns what the task printed, which is nothing when it passed. */
    static String run(Path directory, String task, Class<?> subject) throws IOException, InterruptedException {
        Process jvm = start(directory, task, subject, ProbedBackend.token());
        try {
            int code = jvm.waitFor();
            String printed = Files.readString(directory.resolve("output"))
                    .replaceAll("(?m)^(NOTE: Picked up |Picked up |WARNING: ).*\n", "");
            return code == 0 ? printed : "exit code " + code + ": " + printed;
        } finally {
            jvm.destroyForcibly();
        }
    }

    /** Returns whether the task {@code idle} has said that its workload started. */
    static boolean hasTraced(Path directory) throws IOException {
        return Files.readString(directory.resolve("output")).contains(TRACED);
    }

    public static void main(String[] arguments) throws Exception {
        var constructor = Class.forName(arguments[1], false, SecondJvm.class.getClassLoader())
                .getDeclaredConstructor();
        constructor.setAccessible(true);
        if (arguments[0].equals("construct")) {
            Set<String> before = libraries();
            constructor.newInstance();
            assertEquals(before, libraries(), "native code was loaded");
            assertEquals(0, ProcessHandle.current().children().count(), "a process was started");
            return;
        }
        ProbedBackend backend = new ProbedBackend((IsolatedRunnerContract) constructor.newInstance());
        String token = arguments[2];
        switch (arguments[0]) {
            case "idle" -> idle(backend.plan("idle", token), token);
            case "neighbours" ->
                assertFalse(
                        backend.plan("neighbours").run().exited(0).stdout().contains(token),
                        "a variable or argument of the host is visible");
            case "repeat" -> repeat(backend);
            default -> backend.plan("exit", "0").run().exited(0);
        }
    }

    private static void idle(PlannedRun plan, String token) throws Exception {
        try (BackgroundTask<FinishedRun> run = new BackgroundTask<>(plan::run)) {
            HostView.await("the workload to start", HostView.BOOT, () -> plan.hasTraced(token));
            System.out.println(TRACED);
            run.get();
        }
    }

    private static void repeat(ProbedBackend backend) throws Exception {
        backend.plan("exit", "0").run().exited(0);
        int descriptors = HostView.names(Path.of("/proc/self/fd")).size();
        long threads = threads();
        for (int i = 0; i < 3; i++) {
            backend.plan("print", "out", "err").run().exited(0);
        }
        HostView.await(
                "descriptors, threads and child processes to be released",
                HostView.PATIENCE,
                () -> HostView.names(Path.of("/proc/self/fd")).size() <= descriptors
                        && threads() <= threads
                        && ProcessHandle.current().children().findAny().isEmpty());
    }

    private static long threads() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> !thread.getName().startsWith("process reaper"))
                .count();
    }

    /** Returns the executable mappings that are not the JDK's own. */
    private static Set<String> libraries() {
        return HostView.read(ProcessHandle.current().pid(), "maps")
                .lines()
                .filter(line -> line.contains(" r-xp ") && line.contains("/"))
                .map(line -> line.substring(line.indexOf('/')))
                .filter(path -> !path.startsWith(System.getProperty("java.home")))
                .collect(Collectors.toSet());
    }
}
