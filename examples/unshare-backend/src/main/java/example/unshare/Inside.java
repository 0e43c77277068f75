package example.unshare;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.behaviorlock.api.isolation.Limits;
import dev.behaviorlock.api.isolation.OutputFile;
import dev.behaviorlock.api.isolation.Restriction;
import dev.behaviorlock.api.isolation.SecurityIncidentException;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What the host sees of a sandbox through the {@code /proc} entry of its pid 1. */
final class Inside {
    private static final Pattern MEMORY = Pattern.compile("(?m)^(?:RssAnon|RssShmem|VmSwap|VmPTE):\\s+(\\d+)");
    private static final Pattern NOT_ROOT = Pattern.compile("(?m)^Uid:(\t[1-9]\\d*){4}$");
    private static final int MILLISECONDS_A_TICK = 10;

    private final Path init;

    Inside(long pid) {
        this.init = Path.of("/proc/" + pid);
    }

    void verify() throws IOException {
        for (String kind : List.of("user", "pid", "mnt", "net", "ipc", "uts")) {
            Path theirs = Files.readSymbolicLink(init.resolve("ns").resolve(kind));
            if (theirs.equals(Files.readSymbolicLink(Path.of("/proc/self/ns", kind)))) {
                throw new SecurityIncidentException("the sandbox has the host's " + kind + " namespace; nothing ran");
            }
        }
        if (!NOT_ROOT.matcher(Files.readString(init.resolve("status"))).find()) {
            throw new SecurityIncidentException("the sandbox is root on the host; nothing ran");
        }
    }

    /** Opens the reading end of the pipe that the steps will have as this descriptor. */
    InputStream stream(int descriptor) throws IOException {
        return new FileInputStream(init.resolve("fd/" + descriptor).toFile());
    }

    void measure(Limits limits, Ending ending) {
        long kibibytes = 0;
        long ticks = 0;
        for (Path process : numbered(init.resolve("root/proc"))) {
            // Once its first thread has exited, a process shows its memory only under the others.
            kibibytes += numbered(process.resolve("task")).stream()
                    .mapToLong(Inside::kibibytes)
                    .filter(used -> used > 0)
                    .findFirst()
                    .orElse(0);
            String stat = read(process.resolve("stat"));
            // These four are its own time and that of the children that it has waited for.
            ticks += Stream.of(stat.substring(stat.lastIndexOf(')') + 1).split(" "))
                    .skip(12)
                    .limit(4)
                    .mapToLong(Long::parseLong)
                    .sum();
        }
        if (kibibytes * 1024 > limits.memoryBytes()) {
            ending.exceed(Restriction.MEMORY);
        } else if (Duration.ofMillis(ticks * MILLISECONDS_A_TICK).compareTo(limits.cpuTime()) > 0) {
            ending.exceed(Restriction.CPU);
        }
    }

    /** Only for when the workload is gone: nothing can then turn a checked name into a link. */
    List<OutputFile> outputs(Map<String, Long> wanted, Ending ending) throws IOException {
        Path root = init.resolve("root");
        List<OutputFile> outputs = new ArrayList<>();
        for (Map.Entry<String, Long> entry : wanted.entrySet()) {
            Path file = root.resolve(entry.getKey().substring(1));
            boolean linked = Stream.iterate(file, part -> !root.equals(part), Path::getParent)
                    .anyMatch(Files::isSymbolicLink);
            if (linked || !Files.isRegularFile(file, NOFOLLOW_LINKS)) {
                continue;
            }
            if (Files.size(file) > Math.min(entry.getValue(), Sandbox.LARGEST_ARRAY)) {
                ending.exceed(Restriction.OUTPUT);
            } else {
                outputs.add(OutputFile.builder()
                        .path(entry.getKey())
                        .content(Files.readAllBytes(file))
                        .build());
            }
        }
        return outputs;
    }

    private static long kibibytes(Path thread) {
        return MEMORY.matcher(read(thread.resolve("status")))
                .results()
                .mapToLong(match -> Long.parseLong(match.group(1)))
                .sum();
    }

    private static List<Path> numbered(Path directory) {
        String[] names = directory.toFile().list((parent, name) -> Character.isDigit(name.charAt(0)));
        return names == null
                ? List.of()
                : Stream.of(names).map(directory::resolve).toList();
    }

    /** Returns nothing for a process that has ended since it was listed. */
    private static String read(Path file) {
        try {
            return Files.readString(file, ISO_8859_1);
        } catch (IOException e) {
            return "";
        }
    }
}
