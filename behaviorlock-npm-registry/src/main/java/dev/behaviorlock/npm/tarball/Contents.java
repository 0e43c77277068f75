package dev.behaviorlock.npm.tarball;

import dev.behaviorlock.common.json.JsonException;
import dev.behaviorlock.common.json.JsonValue;
import dev.behaviorlock.npm.manifest.Manifest;
import dev.behaviorlock.npm.manifest.Values;
import dev.behaviorlock.npm.tree.PackageNames;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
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
public record Contents(
        Integrity integrity,
        Manifest manifest,
        SortedMap<String, Manifest> bundled,
        boolean shrinkwrapped,
        SortedMap<String, String> disputed) {
    static final String SHRINKWRAP = "npm-shrinkwrap.json";
    private static final String MANIFEST = "package.json";

    public Contents {
        bundled = Collections.unmodifiableSortedMap(new TreeMap<>(bundled));
        disputed = Collections.unmodifiableSortedMap(new TreeMap<>(disputed));
    }

    /**
     * Returns what the bundled packages need and the tarball neither holds nor asks for itself, by name. The first
     * {@code npm install} leaves those out and the next one fetches them.
     */
    public SortedMap<String, String> missingFromBundle() {
        SortedMap<String, String> missing = new TreeMap<>();
        for (Map.Entry<String, Manifest> entry : bundled.entrySet()) {
            for (Map.Entry<String, String> needed :
                    entry.getValue().fetchedDependencies().entrySet()) {
                if (PackageNames.lookUp(entry.getKey(), needed.getKey(), bundled.keySet()::contains)
                        .isEmpty()) {
                    missing.putIfAbsent(needed.getKey(), needed.getValue());
                }
            }
        }
        missing.remove(manifest.name());
        if (!missing.isEmpty()) {
            missing.entrySet().removeAll(manifest.fetchedDependencies().entrySet());
        }
        return missing;
    }

    static Contents scan(Path tarball, Integrity integrity, TarballLimits limits) throws IOException {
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
                    ByteArrayOutputStream content = new ByteArrayOutputStream();
                    files.copyTo(content);
                    if (location != null) {
                        documents.put(location, content.toByteArray());
                    } else {
                        yarnNotes = content.toByteArray();
                    }
                } else if ((location = locationOf(file.path(), "binding.gyp")) != null && !location.isEmpty()) {
                    // npm builds a bundled directory that has nothing but this file.
                    documents.putIfAbsent(location, new byte[0]);
                }
            }
            SortedMap<String, Manifest> manifests = new TreeMap<>();
            for (Map.Entry<String, byte[]> document : documents.entrySet()) {
                String prefix = document.getKey().isEmpty() ? "" : document.getKey() + "/";
                Set<String> own = new HashSet<>();
                for (String path : files.paths().tailSet(prefix)) {
                    if (!path.startsWith(prefix)) {
                        break;
                    }
                    own.add(path.substring(prefix.length()));
                }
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
            return new Contents(integrity, root, manifests, files.paths().contains(SHRINKWRAP), disputed);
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

    /** The form in which the cache holds it. */
    record Cached(
            String integrity,
            CachedManifest manifest,
            Map<String, CachedManifest> bundled,
            boolean shrinkwrapped,
            Map<String, String> disputed) {
        Contents contents() {
            SortedMap<String, Manifest> others = new TreeMap<>();
            bundled.forEach((location, other) -> others.put(location, other.manifest()));
            return new Contents(
                    Objects.requireNonNull(Integrity.parse(integrity)),
                    manifest.manifest(),
                    others,
                    shrinkwrapped,
                    new TreeMap<>(disputed));
        }
    }

    record CachedManifest(Object fields, List<String> files) {
        CachedManifest(Manifest manifest) {
            this(manifest.fields(), manifest.relevantFiles());
        }

        Manifest manifest() {
            return new Manifest(Values.members((JsonValue) fields), new HashSet<>(files));
        }
    }

    Cached cached() {
        Map<String, CachedManifest> others = new TreeMap<>();
        bundled.forEach((location, other) -> others.put(location, new CachedManifest(other)));
        return new Cached(integrity.toString(), new CachedManifest(manifest), others, shrinkwrapped, disputed);
    }

    private static Map<String, Object> parse(String directory, byte[] document) throws TarballException {
        try {
            return Values.parse(document, directory + MANIFEST);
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
