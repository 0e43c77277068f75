package dev.behaviorlock.isolation.support.image;

import dev.behaviorlock.isolation.support.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Finds programs of this host, and asks them questions. */
public final class HostTools {
    public static final String SYSTEM_PATH = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin";

    /** For a question about all the files of an image. */
    static final Duration PATIENCE = Duration.ofMinutes(10);

    /** Returns each place of a program in the system's directories. A user's own PATH may lead into a home directory. */
    public static List<Path> system(String name) {
        return Stream.of(SYSTEM_PATH.split(":"))
                .flatMap(directory -> Programs.executable(directory + "/" + name).stream())
                .toList();
    }

    /** Returns the first of those places, or says which package of the system has the program. */
    public static Path required(String name, String systemPackage) {
        return system(name).stream().findFirst().orElseThrow(() -> Programs.missing(name, systemPackage));
    }

    /** Returns the loader and the shared libraries that the files of a layer need, as the loader names them. */
    public static Set<Path> libraries(Layer layer) throws IOException {
        List<String> command =
                new ArrayList<>(List.of(required("ldd", "libc-bin").toString()));
        for (Path file : new TreeSet<>(layer.sources().values())) {
            if ((Files.isExecutable(file) || file.getFileName().toString().contains(".so"))
                    && Programs.isBinary(file)) {
                command.add(file.toString());
            }
        }
        return new TreeSet<>(Programs.libraries(Programs.ask(command, Map.of("PATH", SYSTEM_PATH), PATIENCE)));
    }
}
