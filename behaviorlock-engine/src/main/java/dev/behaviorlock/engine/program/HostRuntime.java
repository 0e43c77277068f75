package dev.behaviorlock.engine.program;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.isolation.Capabilities;
import dev.behaviorlock.api.isolation.Input;
import dev.behaviorlock.common.files.FileException;
import dev.behaviorlock.common.files.RegularFiles;
import dev.behaviorlock.engine.Program;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * A directory of the host that a program runs from. A distribution's JDK keeps its settings in {@code /etc}, behind links. The
 * sandbox never shows the host's {@code /etc}, so it gets copies of just those files.
 *
 * @param directory its real path
 * @param settings the files that it links to, each at its own path
 */
record HostRuntime(Path directory, List<Input> settings) {
    private static final long MAX_SETTINGS_BYTES = 4 << 20;

    /** A file in a directory below {@code /etc}, except in those that a sandbox has of its own. */
    private static final String SETTINGS = "/etc/(?!(ssl|pki|alternatives)/)[^/]+/.+";

    static HostRuntime at(Path given) {
        try {
            Path directory = given.toRealPath();
            if (Path.of("/usr/local").startsWith(directory) || !Files.isDirectory(directory.resolve("bin"))) {
                throw new BehaviorLockException(
                        given + " is no runtime. Give the directory of one installation, which holds"
                                + " bin. For a program in /usr/bin or /usr/local/bin that needs no such directory, give none.");
            }
            // This refuses a whole home directory and its like.
            var unused = Capabilities.restricted()
                    .readOnlyRoot(directory, Program.RUNTIME)
                    .build();
            // Only the system's own packages are trusted to choose files in /etc.
            return new HostRuntime(directory, directory.startsWith("/usr") ? settings(directory) : List.of());
        } catch (IOException e) {
            throw FileException.of("read the runtime", given, e);
        } catch (IllegalArgumentException e) {
            throw new BehaviorLockException(
                    given + " would show the program too much of this machine. Give the runtime's own directory.", e);
        } catch (UncheckedIOException e) {
            throw FileException.of("read the runtime", given, Objects.requireNonNull(e.getCause()));
        }
    }

    private static List<Input> settings(Path directory) throws IOException {
        List<Input> settings = new ArrayList<>();
        try (Stream<Path> files = Files.walk(directory)) {
            for (Path link : files.filter(Files::isSymbolicLink).toList()) {
                Path target = Files.readSymbolicLink(link).normalize();
                if (target.toString().matches(SETTINGS) && Files.exists(target)) {
                    // Red Hat's JDK links to whole directories.
                    try (Stream<Path> linked = Files.walk(target)) {
                        for (Path file : linked.filter(Files::isRegularFile).toList()) {
                            // A file that not everyone may read, such as a JMX password, stays on the host.
                            if (Files.getPosixFilePermissions(file).contains(PosixFilePermission.OTHERS_READ)) {
                                settings.add(
                                        Input.file(file.toString(), RegularFiles.read(file, MAX_SETTINGS_BYTES), 0444));
                            }
                        }
                    }
                }
            }
        }
        return settings;
    }

    void grant(Capabilities.Builder capabilities) {
        capabilities.readOnlyRoot(directory, Program.RUNTIME);
        settings.stream()
                .map(file -> "/etc/" + Path.of(file.path()).getName(1))
                .distinct()
                .forEach(capabilities::scratch);
    }
}
