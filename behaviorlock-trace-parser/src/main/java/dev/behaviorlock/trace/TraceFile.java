package dev.behaviorlock.trace;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.profile.Artifact;
import dev.behaviorlock.api.profile.Evidence;
import dev.behaviorlock.trace.syntax.LineReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A supplied trace, which errors name by its path. */
record TraceFile(Path path) implements Artifact {
    private static final Pattern PER_TASK = Pattern.compile("(.+)\\.([1-9]\\d{0,8})(?:\\.gz)?");

    @Override
    public InputStream open() throws IOException {
        return Files.newInputStream(path);
    }

    @Override
    public Optional<String> label() {
        return Optional.of(path.toString());
    }

    static Map<String, Artifact> find(Path trace) {
        try {
            if (Files.isDirectory(trace)) {
                Map<String, Artifact> files = perTask(trace, null);
                if (files.isEmpty()) {
                    throw new BehaviorLockException(
                            trace
                                    + " has no files named NAME.PID. Give a trace file, or the directory that strace -ff wrote.");
                }
                return files;
            }
            if (Files.exists(trace)) {
                return Map.of(Evidence.TRACE, new TraceFile(trace));
            }
            Path directory = trace.toAbsolutePath().getParent();
            Map<String, Artifact> files =
                    directory == null ? Map.of() : perTask(directory, String.valueOf(trace.getFileName()));
            if (files.isEmpty()) {
                throw new NoSuchFileException(trace.toString());
            }
            return files;
        } catch (IOException e) {
            throw LineReader.unreadable(trace.toString(), e);
        }
    }

    private static Map<String, Artifact> perTask(Path directory, @Nullable String prefix) throws IOException {
        Map<String, Artifact> files = new TreeMap<>();
        Set<String> prefixes = new TreeSet<>();
        boolean twice = false;
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(directory)) {
            for (Path entry : entries) {
                Matcher name = PER_TASK.matcher(String.valueOf(entry.getFileName()));
                // macOS puts a "._" file beside each one that it copies.
                if (name.matches()
                        && !name.group(1).startsWith("._")
                        && (prefix == null || prefix.equals(name.group(1)))) {
                    prefixes.add(name.group(1));
                    twice |= files.put(Evidence.TRACE + "." + name.group(2), new TraceFile(entry)) != null;
                }
            }
        }
        if (prefixes.size() > 1 || twice) {
            throw new BehaviorLockException(directory + " has the files of more than one trace " + prefixes
                    + ". Give the prefix of one, or put each in a directory of its own.");
        }
        return files;
    }
}
