package dev.behaviorlock.npm.tarball;

import dev.behaviorlock.common.json.JsonException;
import dev.behaviorlock.npm.manifest.Manifest;
import dev.behaviorlock.npm.manifest.NpmJson;
import dev.behaviorlock.npm.tree.PackageNames;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that planning needs from a tarball, small enough to keep beside it so that it is seldom opened again.
 *
 * @param integrity its SHA-512
 * @param bundled the packages in its own {@code node_modules}, by their path in it
 * @param shrinkwrapped whether it has an npm-shrinkwrap.json
 * @param disputed how other package managers read an entry differently from npm, by the entry's name
 */
public record TarballSummary(
        Integrity integrity,
        Manifest manifest,
        SortedMap<String, Manifest> bundled,
        boolean shrinkwrapped,
        SortedMap<String, String> disputed) {
    static final String SHRINKWRAP = "npm-shrinkwrap.json";
    private static final String MANIFEST = "package.json";

    public TarballSummary {
        bundled = Collections.unmodifiableSortedMap(new TreeMap<>(bundled));
        disputed = Collections.unmodifiableSortedMap(new TreeMap<>(disputed));
    }

    /**
     * Returns what the bundled packages need and the tarball neither holds nor asks for itself, by name. The first
     * {@code npm install} leaves those out and the next one fetches them.
     */
    public SortedMap<String, String> missingFromBundle() {
        SortedMap<String, String> missing = new TreeMap<>();
        bundled.forEach((location, inner) -> inner.fetchedDependencies().forEach((name, specifier) -> {
            if (PackageNames.lookUp(location, name, bundled.keySet()::contains).isEmpty()) {
                missing.putIfAbsent(name, specifier);
            }
        }));
        missing.remove(manifest.name());
        if (!missing.isEmpty()) {
            missing.entrySet().removeAll(manifest.fetchedDependencies().entrySet());
        }
        return missing;
    }

    static TarballSummary scan(Path tarball, Integrity integrity, TarballLimits limits) throws IOException {
        Map<String, byte[]> documents = new HashMap<>();
        long documentBytes = 0;
        byte[] yarnNotes = {};
        try (PackageFiles files = new PackageFiles(tarball, limits)) {
            for (TarReader.Entry file = files.next(); file != null; file = files.next()) {
                String location = locationOf(file.path(), MANIFEST);
                if (location != null || file.path().equals(DisputedManifests.YARN_NOTES)) {
                    documentBytes += file.size();
                    if (documentBytes > limits.manifestBytes()) {
                        throw new TarballException(
                                "has more than " + (limits.manifestBytes() >> 20) + " MiB of package.json files");
                    }
                    if (location != null) {
                        documents.put(location, files.content().readAllBytes());
                    } else {
                        yarnNotes = files.content().readAllBytes();
                    }
                } else if ((location = locationOf(file.path(), "binding.gyp")) != null && !location.isEmpty()) {
                    // npm builds a bundled directory that has nothing but this file.
                    documents.putIfAbsent(location, new byte[0]);
                }
            }
            SortedMap<String, Manifest> manifests = new TreeMap<>();
            for (Map.Entry<String, byte[]> document : documents.entrySet()) {
                String prefix = document.getKey().isEmpty() ? "" : document.getKey() + "/";
                Set<String> own = files.paths().tailSet(prefix).stream()
                        .takeWhile(path -> path.startsWith(prefix))
                        .map(path -> path.substring(prefix.length()))
                        .collect(Collectors.toSet());
                manifests.put(document.getKey(), Manifest.forInstalling(parse(prefix, document.getValue()), own));
            }
            Manifest root = manifests.remove("");
            if (root == null) {
                throw new TarballException("has no package.json in its top directory");
            }
            SortedMap<String, String> disputed =
                    DisputedEntries.of(tarball, integrity, files, commandLinks(manifests), limits);
            disputed.putAll(DisputedManifests.of(
                    root, Objects.requireNonNull(documents.get("")), yarnNotes, files.paths(), integrity));
            return new TarballSummary(integrity, root, manifests, files.paths().contains(SHRINKWRAP), disputed);
        }
    }

    /** Returns each link that npm makes to a bundled package's command, as its path, a space and its target. */
    private static Set<String> commandLinks(Map<String, Manifest> bundled) {
        Set<String> links = new HashSet<>();
        bundled.forEach((location, manifest) -> manifest.shippedBins()
                .forEach((name, file) -> links.add(PackageNames.child(PackageNames.parent(location), ".bin/" + name)
                        + " ../" + PackageNames.folderName(location) + "/" + file)));
        return links;
    }

    private static Map<String, Object> parse(String directory, byte[] document) throws TarballException {
        try {
            return NpmJson.parse(document, directory + MANIFEST);
        } catch (JsonException e) {
            // A bundled one that is not JSON is empty to npm. One that only we cannot read must not hide anything.
            String text = new String(document, StandardCharsets.ISO_8859_1);
            if (!directory.isEmpty()
                    && Stream.of("scripts", "bin", "ependencies", "\\u").noneMatch(text::contains)) {
                return Map.of();
            }
            throw new TarballException("has an unreadable manifest (" + e.getMessage() + ")");
        }
    }

    /** Returns the package directory that a file of this name is directly in: empty for the root, null for none. */
    private static @Nullable String locationOf(String path, String fileName) {
        if (!path.endsWith(fileName)) {
            return null;
        }
        String[] segments = path.split("/", -1);
        int i = 0;
        while (i + 2 < segments.length && segments[i].equals("node_modules") && !segments[i + 1].startsWith(".")) {
            i += segments[i + 1].startsWith("@") ? 3 : 2;
        }
        return i == segments.length - 1 && segments[i].equals(fileName)
                ? path.substring(0, Math.max(0, path.length() - fileName.length() - 1))
                : null;
    }
}
