package dev.behaviorlock.npm.tarball;

import dev.behaviorlock.api.io.Sha256;
import dev.behaviorlock.npm.tree.PackagePaths;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds the entries of a tarball from which another package manager gets other files than npm. We observe npm's, so
 * such an entry can hide code from us.
 */
final class DisputedEntries {
    private static final int MAX_NAMED = 20;
    private static final int SHORT_DIGEST = 16;
    private static final int LOOKED_AT_BYTES = 64 << 10;

    /** What macOS's tar adds beside a file. Nothing that begins with these bytes can be run. */
    private static final String APPLE_DOUBLE = "\0\5\26\7";

    private static final Pattern DOCUMENT = Pattern.compile(
            "(?i)(?:.*/)?(?:[^/]*\\.(?:md|markdown|txt|rst|png|jpe?g|gif|svg)|readme|licen[cs]e|changelog)");

    /** A call, a substitution or a pipe outside a comment, none of which a list of file names has. */
    private static final Pattern CODE = Pattern.compile("(?md)^(?!#).*?(?:[\\w$\\])]\\(|[`|])");

    /** @param content a digest of a file's bytes, or a link's target */
    private record Unpacked(int position, String entry, String content, boolean link, boolean inert) {}

    private final SortedMap<String, Unpacked> ofNpm = new TreeMap<>();
    private final Map<Unpacker, Map<String, Unpacked>> ofOthers = new EnumMap<>(Unpacker.class);
    private final Map<String, List<String>> contentsByFileName = new HashMap<>();
    private final Set<String> bundledCommands;
    private final String tarballDigest;

    private DisputedEntries(Set<String> bundledCommands, Integrity tarball) {
        this.bundledCommands = bundledCommands;
        this.tarballDigest = tarball.toString();
    }

    /**
     * Returns how each such entry is read. The text ends in a digest of what may be hidden, so that it changes with that.
     *
     * @param scanned the tarball's files, read to their end; only one that is not ordinary is read again
     * @param bundledCommands the links that npm itself makes to the commands of bundled packages, each with its target
     */
    static SortedMap<String, String> of(
            Path tarball, Integrity integrity, PackageFiles scanned, Set<String> bundledCommands, TarballLimits limits)
            throws IOException {
        DisputedEntries entries = new DisputedEntries(bundledCommands, integrity);
        SortedMap<String, String> found = new TreeMap<>();
        if (!scanned.isOrdinary()) {
            try (PackageFiles files = new PackageFiles(tarball, limits)) {
                entries.read(files);
            }
            found.putAll(entries.differences());
        }
        List<String> unnamed = new ArrayList<>();
        while (found.size() > MAX_NAMED) {
            unnamed.add(found.lastKey() + found.remove(found.lastKey()));
        }
        if (!unnamed.isEmpty()) {
            found.put("(more)", described(unnamed.size() + " further entries are read differently", unnamed));
        }
        scanned.irregularities().forEach((entry, how) -> found.put(entry, described(how, integrity)));
        return found;
    }

    /** Describes a difference of which the hidden part could be anywhere in the tarball. */
    static String described(String how, Integrity tarball) {
        return described(how, List.of(tarball.toString()));
    }

    private static String described(String how, List<String> hidden) {
        return how + " (content " + Sha256.ofFields(hidden).hex().substring(0, SHORT_DIGEST) + ")";
    }

    private void read(PackageFiles files) throws IOException {
        int position = 0;
        for (PackageFiles.Placed placed = files.nextEntry(); placed != null; placed = files.nextEntry()) {
            position++;
            TarReader.Entry entry = placed.entry();
            MessageDigest hasher = Sha256.newHasher();
            InputStream data = new DigestInputStream(files.content(), hasher);
            String start = new String(data.readNBytes(LOOKED_AT_BYTES), StandardCharsets.ISO_8859_1);
            data.transferTo(OutputStream.nullOutputStream());
            String content = Sha256.finish(hasher).hex();
            Unpacked file = new Unpacked(position, entry.path(), content, false, isInert(entry, start));
            if (entry.isLink()) {
                file = new Unpacked(position, entry.path(), entry.target() + "\0" + content, true, isInertLink(entry));
            } else {
                contentsByFileName
                        .computeIfAbsent(PackagePaths.fileName(entry.path()), name -> new ArrayList<>())
                        .add(content);
            }
            if (placed.path() != null) {
                ofNpm.put(placed.path(), file);
            }
            for (Unpacker unpacker : Unpacker.values()) {
                String path = unpacker.path(entry);
                if (!path.isEmpty()) {
                    ofOthers.computeIfAbsent(unpacker, key -> new HashMap<>())
                            // Yarn writes a later file through the link, into its target.
                            .merge(path, file, (earlier, later) -> earlier.link() && !later.link() ? earlier : later);
                }
            }
        }
    }

    /** npm alone renames a .gitignore to .npmignore, or drops it. */
    private static boolean isInert(TarReader.Entry entry, String start) {
        String name = PackagePaths.fileName(entry.path());

        if (name.equals(".gitignore") || name.equals(".npmignore")) {
            return entry.size() <= LOOKED_AT_BYTES && !CODE.matcher(start).find();
        }
        return name.startsWith("._") && start.startsWith(APPLE_DOUBLE);
    }

    private boolean isInertLink(TarReader.Entry link) {
        String path = Unpacker.YARN_CLASSIC.path(link);
        return !path.isEmpty()
                && link.size() == 0
                && ((DOCUMENT.matcher(path).matches()
                                && DOCUMENT.matcher(link.target()).matches())
                        || bundledCommands.contains(path + " " + link.target()));
    }

    private SortedMap<String, String> differences() {
        Map<String, Map<String, List<String>>> managersByOutcome = new HashMap<>();
        Map<String, List<String>> hidden = new HashMap<>();
        for (Unpacker unpacker : Unpacker.values()) {
            Map<String, Unpacked> theirs = ofOthers.getOrDefault(unpacker, Map.of());
            Set<String> paths = new TreeSet<>(theirs.keySet());
            paths.addAll(ofNpm.keySet());
            for (String path : paths) {
                Unpacked ours = ofNpm.get(path);
                Unpacked other = theirs.get(path);
                // Of two entries for one path, the dispute is about whether the later replaces the earlier.
                Unpacked cause = other != null && (ours == null || other.link() || other.position() > ours.position())
                        ? other
                        : ours;
                boolean hidesDirectory =
                        other != null && !ofNpm.subMap(path + "/", path + "0").isEmpty();
                if (cause != null && (hidesDirectory || matters(ours, other))) {
                    managersByOutcome
                            .computeIfAbsent(cause.entry(), entry -> new LinkedHashMap<>())
                            .computeIfAbsent(outcome(path, ours, other), outcome -> new ArrayList<>())
                            .add(unpacker.label());
                    hidden.computeIfAbsent(cause.entry(), entry -> new ArrayList<>())
                            .addAll(contents(other));
                }
            }
        }
        SortedMap<String, String> found = new TreeMap<>();
        managersByOutcome.forEach((entry, outcomes) -> {
            List<String> clauses = new ArrayList<>();
            outcomes.forEach((outcome, managers) -> clauses.add("with " + String.join(", ", managers) + " " + outcome));
            found.put(entry, described(String.join("; ", clauses), hidden.getOrDefault(entry, List.of())));
        });
        return found;
    }

    private static boolean matters(@Nullable Unpacked ours, @Nullable Unpacked other) {
        boolean same = ours != null && other != null && ours.content().equals(other.content());
        return !same && !((ours == null || ours.inert()) && (other == null || other.inert()));
    }

    private static String outcome(String path, @Nullable Unpacked ours, @Nullable Unpacked other) {
        if (other == null) {
            return "there is no " + path + ", which npm has";
        }
        return path
                + (other.link() ? " is a link" : ours == null ? " is a file" : " has other bytes")
                + (ours == null ? " that npm lacks" : other.link() ? " in place of npm's file" : " than with npm");
    }

    /** Yarn 1 and 4 resolve a link differently, so every file of its target's name counts, or else the whole tarball. */
    private List<String> contents(@Nullable Unpacked file) {
        if (file == null) {
            return List.of();
        }
        List<String> contents = new ArrayList<>(List.of(file.content()));
        if (file.link()) {
            String target = file.content().substring(0, file.content().indexOf('\0'));
            contents.addAll(contentsByFileName.getOrDefault(PackagePaths.fileName(target), List.of(tarballDigest)));
        }
        return contents;
    }
}
