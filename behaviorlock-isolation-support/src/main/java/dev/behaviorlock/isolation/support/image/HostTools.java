package dev.behaviorlock.isolation.support.image;

import dev.behaviorlock.api.isolation.IsolationException;
import dev.behaviorlock.isolation.support.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Finds programs of this host, and asks them questions. */
public final class HostTools {
    public static final String SYSTEM_PATH = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin";

    private HostTools() {}

    /** Returns each place of a program in the system's directories. A user's own PATH may lead into a home directory. */
    public static List<Path> system(String name) {
        return Stream.of(SYSTEM_PATH.split(":"))
                .flatMap(directory -> Programs.executable(directory + "/" + name).stream())
                .toList();
    }

    public static Path required(String name) {
        return system(name).stream().findFirst().orElseThrow(() -> missing(name));
    }

    static Path node() throws IOException {
        return Programs.nodeBehind(Programs.findNode().orElseThrow(() -> missing("node")));
    }

    /** Returns the loader and the shared libraries that the files of a layer need, as the loader names them. */
    public static Set<Path> libraries(Layer layer) throws IOException {
        List<String> command = new ArrayList<>(List.of(required("ldd").toString()));
        for (Path file : new TreeSet<>(layer.sources().values())) {
            if ((Files.isExecutable(file) || file.getFileName().toString().contains(".so"))
                    && Programs.isBinary(file)) {
                command.add(file.toString());
            }
        }
        return new TreeSet<>(Programs.libraries(ask(SYSTEM_PATH, command)));
    }

    /** Returns the standard output of a command that has no variable but its search path. */
    static String ask(String searchPath, List<String> command) throws IOException {
        ProcessBuilder builder = Programs.command(command.toArray(String[]::new));
        builder.environment().clear();
        builder.environment().put("PATH", searchPath);
        return Programs.output(builder.start(), Duration.ofMinutes(10));
    }

    private static IsolationException missing(String name) {
        return new IsolationException(
                "the runner image is made from this host's programs, and " + name + " is not among them; install it");
    }
}
