package dev.behaviorlock.isolation.docker.engine;

import dev.behaviorlock.isolation.support.SetupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.regex.Pattern;

/** Marks containers with the JVM that made them, so that those of a killed JVM can be told and removed. */
public final class Ownership {
    public static final String OWNER = "dev.behaviorlock.owner";

    /** How long the stopped container of a JVM that cannot be seen from here is left to it. */
    private static final Duration ABANDONED = Duration.ofHours(1);

    /** Returns the labels of a container of this JVM. */
    public static Map<String, String> labels() {
        return Map.of(OWNER, processes() + " " + ProcessHandle.current().pid());
    }

    /** Removes the containers whose owner has died. */
    public static void sweep(DockerEngine engine) {
        for (DockerEngine.ListedContainer container : engine.containers(OWNER)) {
            if (isOrphan(container)) {
                try {
                    engine.remove(container.id());
                } catch (SetupException e) {
                    // One that the engine cannot remove must not stop every later run. The next sweep tries again.
                }
            }
        }
    }

    private static boolean isOrphan(DockerEngine.ListedContainer container) {
        String owner = container.labels().getOrDefault(OWNER, "");
        String prefix = processes() + " ";
        if (owner.matches(Pattern.quote(prefix) + "\\d{1,18}")
                && ProcessHandle.of(Long.parseLong(owner.substring(prefix.length())))
                        .isEmpty()) {
            return true;
        }
        Instant created = Instant.ofEpochSecond(container.created());
        return !container.state().equals("running") && created.plus(ABANDONED).isBefore(Instant.now());
    }

    /** Names the processes that this JVM can see. Jobs in other pid namespaces, or of other users, may share the engine. */
    private static String processes() {
        String namespace = namespace("pid");
        return System.getProperty("user.name") + (namespace.isEmpty() ? "" : "@" + namespace);
    }

    /** Returns the name of one of this JVM's namespaces, or nothing on another system than Linux. */
    public static String namespace(String kind) {
        try {
            return Files.readSymbolicLink(Path.of("/proc/self/ns", kind)).toString();
        } catch (IOException e) {
            return "";
        }
    }
}
