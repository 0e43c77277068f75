package dev.behaviorlock.isolation.docker.image;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.behaviorlock.isolation.support.image.Layer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Debian's record of installed packages: stanzas that describe them, and lists of their files' digests. */
final class Dpkg {
    static final String DIRECTORY = "/var/lib/dpkg/";

    /** Where an image without dpkg keeps a stanza and a list for each package. Vulnerability scanners read it. */
    static final String RECORDS = DIRECTORY + "status.d/";

    static final String SUMS = ".md5sums";

    private static final List<String> KEPT = List.of("Package", "Status", "Architecture", "Source", "Version");

    /** One package's stanza. */
    record Stanza(Map<String, String> fields) {
        String field(String name) {
            return fields.getOrDefault(name, "");
        }

        String id() {
            return field("Package") + "_" + field("Architecture");
        }

        /** Returns the digest of each of its files by absolute path, given the means to read the database's files. */
        Map<String, String> files(Function<String, Optional<String>> read) {
            Map<String, String> files = new TreeMap<>();
            String name = field("Package");
            Stream.of(
                            DIRECTORY + "info/" + name + ":" + field("Architecture"),
                            DIRECTORY + "info/" + name,
                            RECORDS + id(),
                            RECORDS + name)
                    .flatMap(list -> read.apply(list + SUMS).stream())
                    .limit(1)
                    .flatMap(String::lines)
                    .filter(line -> line.length() > 34)
                    .forEach(line -> files.put("/" + line.substring(34), line.substring(0, 32)));
            field("Conffiles")
                    .lines()
                    .map(line -> line.strip().split(" ", -1))
                    .filter(words -> words.length >= 2)
                    .forEach(words -> files.put(words[0], words[1]));
            return files;
        }
    }

    static List<Stanza> installed(String status) {
        List<Stanza> stanzas = new ArrayList<>();
        for (String paragraph : status.split("\n\n", -1)) {
            Map<String, String> fields = new HashMap<>();
            for (String field : paragraph.strip().split("\n(?! )", -1)) {
                int colon = field.indexOf(':');
                if (colon > 0) {
                    fields.put(
                            field.substring(0, colon),
                            field.substring(colon + 1).strip());
                }
            }
            if (fields.containsKey("Package")
                    && fields.getOrDefault("Status", " installed").endsWith(" installed")) {
                stanzas.add(new Stanza(fields));
            }
        }
        return stanzas;
    }

    /** Adds to a layer the host's records of the files in it, and returns the recorded digests by path. */
    static Map<String, String> record(Layer layer) {
        Map<String, Path> sources = layer.sources();
        Map<String, String> directories = new HashMap<>();
        Map<String, String> covered = new HashMap<>();
        for (Stanza stanza : installed(readHost(DIRECTORY + "status").orElse(""))) {
            StringBuilder sums = new StringBuilder();
            stanza.files(Dpkg::readHost).forEach((listed, digest) -> {
                // A package lists /lib/x while the file is /usr/lib/x.
                int slash = listed.lastIndexOf('/') + 1;
                String path = directories.computeIfAbsent(listed.substring(0, slash), Dpkg::real) + "/"
                        + listed.substring(slash);
                if (sources.containsKey(path)) {
                    covered.put(path, digest);
                    sums.append(digest).append("  ").append(path.substring(1)).append('\n');
                }
            });
            if (!sums.isEmpty()) {
                String text = KEPT.stream()
                        .filter(stanza.fields()::containsKey)
                        .map(name -> name + ": " + stanza.field(name) + "\n")
                        .collect(Collectors.joining());
                layer.write(RECORDS + stanza.id(), text);
                layer.write(RECORDS + stanza.id() + SUMS, sums.toString());
            }
        }
        return covered;
    }

    private static String real(String directory) {
        try {
            return Path.of(directory).toRealPath().toString();
        } catch (IOException | InvalidPathException e) {
            // It is missing, or this JVM's locale cannot name it. Either way it is not in the layer.
            return "/nonexistent";
        }
    }

    private static Optional<String> readHost(String path) {
        try {
            return Optional.of(new String(Files.readAllBytes(Path.of(path)), UTF_8));
        } catch (IOException e) {
            return Optional.empty();
        }
    }
}
