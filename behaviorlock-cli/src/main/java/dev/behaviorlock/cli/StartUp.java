package dev.behaviorlock.cli;

import dev.behaviorlock.api.Digest;
import dev.behaviorlock.api.isolation.IsolatedRunner;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.engine.Policy;
import dev.behaviorlock.engine.policy.ProfileComparer;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/** Shortens the start of the process. Nothing here changes a result. */
final class StartUp implements Runnable {
    private static final Set<String> OBSERVING = Set.of("diff", "capture", "review", "lock", "check");

    static void hasten(String[] args) {
        // Otherwise picocli searches every jar for Groovy, and loads converters for types that no option has.
        System.setProperty("picocli.disable.closures", "true");
        System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
        if (args.length > 0 && OBSERVING.contains(args[0])) {
            Thread thread = new Thread(new StartUp(), "behaviorlock-start-up");
            thread.setDaemon(true);
            thread.start();
        }
    }

    /** Loads what the command will need, in that order, while the main thread is still reading its arguments. */
    @Override
    public void run() {
        try {
            Digest.of(Json.canonical(List.of()));
            Collections.list(ClassLoader.getSystemResources("META-INF/services/" + IsolatedRunner.class.getName()));
            var unused = new ProfileComparer(Policy.standard());
        } catch (IOException | RuntimeException | LinkageError e) {
            // The command meets the same failure, and reports it.
        }
    }
}
