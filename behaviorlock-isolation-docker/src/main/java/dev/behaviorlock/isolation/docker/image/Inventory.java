package dev.behaviorlock.isolation.docker.image;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.behaviorlock.api.isolation.IsolationException;
import dev.behaviorlock.isolation.docker.engine.DockerEngine;
import dev.behaviorlock.isolation.docker.engine.EngineJson;
import dev.behaviorlock.isolation.docker.engine.EngineRequest;
import dev.behaviorlock.isolation.docker.engine.Ownership;
import dev.behaviorlock.isolation.support.image.FileDigests;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.stream.Collectors;

/** Maps each file of an image to a component, from the records in the image, and writes that as a CycloneDX SBOM. */
public final class Inventory {
    private static final int MOST_NAMED = 20;

    private final ImageFiles image;
    private final ImageManifest manifest;
    private final Map<String, String> altered;
    private final Map<String, Component> owners = new TreeMap<>();
    private final Map<String, String> system = new HashMap<>();

    private Inventory(ImageFiles image) {
        this.image = image;
        String recorded = image.text(ImageManifest.PATH).orElse("{}");
        manifest = EngineJson.read(recorded.getBytes(UTF_8), ImageManifest.PATH, ImageManifest.class);
        altered = new HashMap<>(manifest.alteredOnHost());
        image.text("/etc/os-release").orElse("").lines().forEach(line -> {
            String[] parts = line.split("=", 2);
            if (parts.length == 2) {
                system.put(parts[0], parts[1].replaceAll("[\"']", ""));
            }
        });
    }

    /** Returns the SBOM as JSON, or throws if a file maps to no component. */
    public static byte[] of(DockerEngine engine, String reference) {
        Image image = Image.resolve(engine, reference);
        Ownership.sweep(engine);
        // The files are read through a container that is never started.
        String container = engine.createIdle(image.id());
        try (EngineRequest export = engine.export(container)) {
            return of(ImageFiles.read(export.input()), image.id());
        } catch (IOException e) {
            throw new IsolationException("the files of the image " + reference + " cannot be read: " + e, e);
        } finally {
            engine.remove(container);
        }
    }

    static byte[] of(ImageFiles image, String id) {
        Inventory inventory = new Inventory(image);
        inventory.mapDebianPackages();
        inventory.mapManifest();
        inventory.mapNpmPackages();
        List<String> unknown = image.files.keySet().stream()
                .filter(path -> !inventory.owners.containsKey(path))
                .toList();
        if (!unknown.isEmpty()) {
            String named = unknown.stream()
                    .limit(MOST_NAMED)
                    .map(path -> path.replaceAll("\\p{C}", "?"))
                    .collect(Collectors.joining(", "));
            throw new IsolationException("the image " + id + " has " + unknown.size()
                    + (unknown.size() == 1 ? " file" : " files") + " that no known component lists with that content: "
                    + named + (unknown.size() > MOST_NAMED ? ", ..." : "")
                    + "; install them from a package, or use an image without them");
        }
        return inventory.document(id);
    }

    private void claim(String path, Component owner, Predicate<FileDigests> asRecorded) {
        String real = image.resolve(path);
        FileDigests found = image.files.get(real);
        if (found != null && asRecorded.test(found)) {
            owners.put(real, owner);
        }
    }

    private boolean isAltered(String path, FileDigests found) {
        return found.sha256().equals(altered.get(path));
    }

    private void mapDebianPackages() {
        Component records = Component.of("generic", "package-records", "1", "");
        String distribution = system.getOrDefault("ID", "debian");
        for (String path : image.files.keySet()) {
            boolean inRecords = path.startsWith(Dpkg.RECORDS) && !path.endsWith(Dpkg.SUMS);
            if (path.equals(ImageManifest.PATH)) {
                owners.put(path, records);
            } else if (inRecords || path.equals(Dpkg.DIRECTORY + "status")) {
                for (Dpkg.Stanza stanza : Dpkg.installed(image.text(path).orElse(""))) {
                    Component owner = Component.of(
                            "deb/" + Component.encode(distribution),
                            stanza.field("Package"),
                            stanza.field("Version"),
                            "?arch=" + Component.encode(stanza.field("Architecture")) + "&distro="
                                    + Component.encode(distribution + "-" + system.getOrDefault("VERSION_ID", "")));
                    owners.put(path, records);
                    stanza.files(list -> {
                                claim(list, records, found -> true);
                                return image.text(list);
                            })
                            .forEach((file, md5) ->
                                    claim(file, owner, found -> md5.equals(found.md5()) || isAltered(file, found)));
                }
            }
        }
    }

    private void mapManifest() {
        for (ImageManifest.Listed entry : manifest.components()) {
            Component owner = Component.of("generic", entry.name(), entry.version(), "");
            entry.files().forEach((file, sha256) -> claim(file, owner, found -> sha256.equals(found.sha256())));
        }
    }

    /** An installed npm package has no list of its files: all in its directory are its own, but for nested packages. */
    private void mapNpmPackages() {
        SortedMap<String, Component> packages = new TreeMap<>();
        for (String path : image.files.keySet()) {
            Matcher match = ImageFiles.NPM_MANIFEST.matcher(path);
            if (match.matches()) {
                Map<?, ?> fields = EngineJson.read(image.text(path).orElse("{}").getBytes(UTF_8), path, Map.class);
                if (fields.get("name") instanceof String name && fields.get("version") instanceof String version) {
                    packages.put(match.group(1), Component.of("npm", name, version, ""));
                }
            }
        }
        // In this order a nested package comes after the one around it. '0' is the character after '/'.
        packages.forEach((directory, owner) -> {
            Set<String> files =
                    image.files.subMap(directory + "/", directory + "0").keySet();
            files.forEach(path -> owners.put(path, owner));
            // npm upgrades itself over the files of the system's package, which is then not their component.
            files.forEach(altered::remove);
        });
    }

    private byte[] document(String id) {
        Map<Component, List<Object>> files = new TreeMap<>(Comparator.comparing(Component::purl));
        image.files.forEach((path, digests) -> files.computeIfAbsent(
                        Objects.requireNonNull(owners.get(path)), owner -> new ArrayList<>())
                .add(CycloneDx.file(path, digests.sha256(), isAltered(path, digests))));
        List<Object> parts = new ArrayList<>();
        String distribution = system.get("ID");
        if (distribution != null) {
            parts.add(CycloneDx.operatingSystem(distribution, system.get("VERSION_ID")));
        }
        files.forEach((owner, owned) -> parts.add(CycloneDx.library(owner, owned)));
        return CycloneDx.document(id, parts);
    }
}
