package dev.behaviorlock.npm.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.npm.manifest.NpmJson;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** A package under construction. The same calls always give the same bytes. */
public final class FixturePackage {
    private final Map<String, Object> manifest = new LinkedHashMap<>();
    private final Map<String, String> files = new LinkedHashMap<>();
    private final Set<String> executables = new HashSet<>();

    private FixturePackage() {}

    public static FixturePackage named(String name, String version) {
        return new FixturePackage().field("name", name).field("version", version);
    }

    /** Sets a field of package.json to a string, boolean, list or map. */
    public FixturePackage field(String key, Object value) {
        manifest.put(key, value);
        return this;
    }

    /** Adds an entry to an object of package.json, such as {@code optionalDependencies} or {@code bin}. */
    public FixturePackage entry(String section, String key, Object value) {
        Map<String, Object> entries = new LinkedHashMap<>(NpmJson.object(manifest.get(section)));
        entries.put(key, value);
        return field(section, entries);
    }

    public FixturePackage script(String event, String command) {
        return entry("scripts", event, command);
    }

    public FixturePackage dependency(String name, String specifier) {
        return entry("dependencies", name, specifier);
    }

    public FixturePackage file(String path, String content) {
        files.put(path, content);
        return this;
    }

    public FixturePackage executable(String path, String content) {
        executables.add(path);
        return file(path, content);
    }

    /** Puts another package into this one's node_modules and declares it as bundled. */
    public FixturePackage bundle(FixturePackage other) {
        String prefix = "node_modules/" + other.name() + "/";
        other.allFiles().forEach((path, content) -> file(prefix + path, content));
        other.executables.forEach(path -> executables.add(prefix + path));
        Set<String> bundled = new TreeSet<>(NpmJson.strings(manifest.get("bundleDependencies")));
        bundled.add(other.name());
        return dependency(other.name(), other.version()).field("bundleDependencies", List.copyOf(bundled));
    }

    public String name() {
        return NpmJson.string(manifest.get("name"));
    }

    public String version() {
        return NpmJson.string(manifest.get("version"));
    }

    /** Returns a copy of package.json. */
    public Map<String, Object> manifest() {
        return new LinkedHashMap<>(manifest);
    }

    public byte[] tarball() {
        RawTar tar = new RawTar();
        allFiles().forEach((path, content) -> {
            if (("package/" + path).getBytes(UTF_8).length > 100) {
                tar.pax("path", "package/" + path);
            }
            tar.entry("package/" + path, '0', executables.contains(path) ? 0755 : 0644, content);
        });
        return tar.gzipped();
    }

    public String integrity() {
        return integrity(tarball());
    }

    /** Returns the SHA-512 of any bytes as a lockfile writes it. */
    public static String integrity(byte[] tarball) {
        try {
            return "sha512-"
                    + Base64.getEncoder()
                            .encodeToString(MessageDigest.getInstance("SHA-512").digest(tarball));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Writes NAME-VERSION.tgz into a directory and returns it. */
    public Path writeTarball(Path directory) {
        try {
            String file = name().replace("@", "").replace('/', '-') + "-" + version() + ".tgz";
            return Files.write(Files.createDirectories(directory).resolve(file), tarball());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Writes the package's files into a directory and returns it. */
    public Path writeDirectory(Path directory) {
        try {
            for (Map.Entry<String, String> file : allFiles().entrySet()) {
                Path target = directory.resolve(file.getKey());
                Files.createDirectories(target.getParent());
                Files.writeString(target, file.getValue());
                if (executables.contains(file.getKey())) {
                    Files.setPosixFilePermissions(target, PosixFilePermissions.fromString("rwxr-xr-x"));
                }
            }
            return directory;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    boolean has(String path) {
        return files.containsKey(path);
    }

    private Map<String, String> allFiles() {
        Map<String, String> all = new LinkedHashMap<>();
        all.put("package.json", new String(Json.writeLine(manifest), UTF_8));
        all.putAll(files);
        return all;
    }
}
