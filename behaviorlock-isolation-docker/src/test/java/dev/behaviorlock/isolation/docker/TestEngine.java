package dev.behaviorlock.isolation.docker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.behaviorlock.isolation.docker.engine.DockerEngine;
import dev.behaviorlock.isolation.docker.engine.Ownership;
import dev.behaviorlock.isolation.support.SetupException;
import dev.behaviorlock.isolation.tck.machine.Prerequisites;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;

/** The real engine that the tests use, and images that they make in it. */
public final class TestEngine {
    private static final Map<RunnerImages.Contents, String> BUILT = new ConcurrentHashMap<>();

    private TestEngine() {}

    /** Returns the engine. Without one the test is skipped, or in CI fails. */
    public static DockerEngine engine() {
        try {
            DockerEngine engine = new DockerEngine(null);
            engine.version();
            return engine;
        } catch (SetupException e) {
            return Prerequisites.missing(e.getMessage());
        }
    }

    /** The tags are the tests' own, so that a developer's runner image stays as it is. */
    public static String tag(RunnerImages.Contents contents) {
        return "behaviorlock-test:" + contents.name().toLowerCase(Locale.ROOT);
    }

    public static String image(RunnerImages.Contents contents) {
        engine();
        return BUILT.computeIfAbsent(contents, key -> {
            try {
                return new RunnerImages(null).build(contents, tag(contents));
            } catch (InterruptedException e) {
                throw new IllegalStateException(e);
            }
        });
    }

    /** Makes an image as a user would, with Docker's client: the minimal one, with files and Dockerfile changes. */
    public static String ownImage(Path files, String... changes) throws Exception {
        String container = docker("create", "--network=none", image(RunnerImages.Contents.MINIMAL));
        try {
            docker("cp", files + "/.", container + ":/");
            List<String> commit = new ArrayList<>(List.of("commit"));
            Stream.of(changes).forEach(change -> commit.add("--change=" + change));
            commit.add(container);
            return docker(commit.toArray(String[]::new));
        } finally {
            docker("rm", "--volumes", container);
        }
    }

    public static List<String> ownContainers() {
        return engine().containers(Ownership.OWNER + "=" + Ownership.labels().get(Ownership.OWNER)).stream()
                .map(container -> container.id())
                .toList();
    }

    /** Returns the containers of this JVM and of those that have ended. Other tests may be using the engine. */
    public static List<String> containers() {
        return engine().containers(Ownership.OWNER).stream()
                .filter(container -> {
                    String owner = container.labels().get(Ownership.OWNER);
                    long pid = Long.parseLong(owner.substring(owner.lastIndexOf(' ') + 1));
                    String ours = Ownership.labels().get(Ownership.OWNER);
                    return owner.equals(ours)
                            || (owner.equals(ours.replaceFirst("[0-9]+$", String.valueOf(pid)))
                                    && ProcessHandle.of(pid).isEmpty());
                })
                .map(container -> container.id())
                .toList();
    }

    /** Removes an image of {@link #ownImage}, and those that the backend derived from it in this JVM. */
    public static void remove(String id) throws Exception {
        String ours = "label=" + Ownership.OWNER + "=" + Ownership.labels().get(Ownership.OWNER);
        for (String derived :
                docker("images", "--all", "--quiet", "--filter", ours).lines().toList()) {
            docker("rmi", "--no-prune", derived);
        }
        docker("rmi", "--no-prune", id);
    }

    public static String docker(String... arguments) throws Exception {
        Process client = new ProcessBuilder(
                        Stream.concat(Stream.of("docker"), Stream.of(arguments)).toList())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        String printed = new String(client.getInputStream().readAllBytes(), UTF_8).strip();
        assertEquals(0, client.waitFor(), String.join(" ", arguments));
        return printed;
    }

    /** Returns the results of tasks, of which up to eight run at a time. */
    public static <T> List<T> atOnce(List<Callable<T>> tasks) throws Exception {
        ExecutorService threads = Executors.newFixedThreadPool(8);
        try {
            List<T> results = new ArrayList<>();
            for (Future<T> task : threads.invokeAll(tasks)) {
                results.add(task.get());
            }
            return results;
        } finally {
            threads.shutdownNow();
        }
    }
}
