package dev.behaviorlock.isolation.docker.image;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.behaviorlock.api.isolation.IsolationException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds programs of this host, and asks them questions. */
final class HostTools {
    static final String SYSTEM_PATH = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin";

    private HostTools() {}

    /** Returns each place of a program in the system's directories. A user's own PATH may lead into a home directory. */
    static List<Path> system(String name) {
        return on(SYSTEM_PATH, name);
    }

    static Path required(String name) {
        return system(name).stream().findFirst().orElseThrow(() -> missing(name));
    }

    /** Returns the binary that {@code node} on the user's PATH really runs, which a version manager's shim is not. */
    static Path node() throws IOException, InterruptedException {
        Path shim = on(System.getenv().getOrDefault("PATH", "") + ":" + SYSTEM_PATH, "node").stream()
                .findFirst()
                .orElseThrow(() -> missing("node"));
        Map<String, String> environment = new HashMap<>(System.getenv());
        environment.remove("NODE_OPTIONS");
        return Path.of(ask(environment, List.of(shim.toString(), "-p", "process.execPath"))
                        .strip())
                .toRealPath();
    }

    /** Returns the loader and the shared libraries of these programs and libraries, as the loader names them. */
    static Set<Path> libraries(Collection<Path> binaries) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(required("ldd").toString()));
        binaries.forEach(binary -> command.add(binary.toString()));
        Set<Path> found = new TreeSet<>();
        Matcher line = Pattern.compile("(?m)^\t(?:.* => )?(/.*) \\(0x\\p{XDigit}+\\)$")
                .matcher(ask(Map.of("PATH", SYSTEM_PATH, "LC_ALL", "C"), command));
        while (line.find()) {
            found.add(Path.of(line.group(1)));
        }
        return found;
    }

    /** Returns a command's standard output, whatever its exit code. */
    static String ask(Map<String, String> environment, List<String> command) throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD);
        builder.environment().clear();
        builder.environment().putAll(environment);
        Process process = builder.start();
        try (InputStream out = process.getInputStream()) {
            process.getOutputStream().close();
            String answer = new String(out.readAllBytes(), UTF_8);
            process.waitFor();
            return answer;
        } finally {
            process.destroyForcibly();
        }
    }

    private static List<Path> on(String searchPath, String name) {
        return Stream.of(searchPath.split(":"))
                .filter(directory -> directory.startsWith("/"))
                .map(directory -> Path.of(directory, name))
                .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
                .toList();
    }

    private static IsolationException missing(String name) {
        return new IsolationException(
                "the runner image is made from this host's programs, and " + name + " is not among them; install it");
    }
}
