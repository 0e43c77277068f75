package dev.behaviorlock.npm.managers;

import static org.junit.jupiter.api.Assertions.assertNotEquals;

import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.npm.manifest.NpmJson;
import dev.behaviorlock.npm.testing.RealManager;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The files of a project in memory, as a pull request would leave them. */
final class Draft {
    final RealManager manager;
    final Map<String, String> files;

    /** Variables for the install alone, such as another platform. */
    final Map<String, String> environment = new HashMap<>();

    Draft(RealManager manager, Map<String, String> files) {
        this.manager = manager;
        this.files = new TreeMap<>(files);
    }

    Draft copy() {
        return new Draft(manager, files);
    }

    String lockfile() {
        return files.get(manager.lockfile());
    }

    Draft file(String name, String content) {
        files.put(name, content);
        return this;
    }

    Draft append(String name, String content) {
        return file(name, files.getOrDefault(name, "") + content);
    }

    /** Replaces the first match in the lockfile, which must have one. */
    Draft replace(String pattern, String replacement) {
        String edited = lockfile().replaceFirst(pattern, replacement);
        assertNotEquals(lockfile(), edited, pattern);
        return file(manager.lockfile(), edited);
    }

    /** Sets a value in package.json. */
    Draft manifest(Object value, String... path) {
        return json("package.json", value, List.of(path));
    }

    Draft depend(String name, String version) {
        return manifest(version, "dependencies", name);
    }

    /** Sets a field of an entry in npm's lockfile, or the entry itself. A null removes it. */
    Draft entry(String location, Object value, String... path) {
        return json(
                manager.lockfile(),
                value,
                Stream.concat(Stream.of("packages", "node_modules/" + location), Stream.of(path))
                        .toList());
    }

    private Draft json(String name, Object value, List<String> path) {
        Map<String, Object> document = NpmJson.parse(files.get(name).getBytes(StandardCharsets.UTF_8), name);
        return file(name, new String(Json.write(with(document, path, value)), StandardCharsets.UTF_8));
    }

    private static Map<String, Object> with(Map<String, Object> object, List<String> path, Object value) {
        Map<String, Object> copy = new LinkedHashMap<>(object);
        copy.compute(
                path.get(0),
                (key, old) ->
                        path.size() == 1 ? value : with(NpmJson.object(old), path.subList(1, path.size()), value));
        return copy;
    }

    /** Forces a version on {@code user.invalid}'s library, in the manager's own way. */
    Draft override(String version) {
        return switch (manager) {
            case PNPM_10, PNPM_12 ->
                append("pnpm-workspace.yaml", "overrides:\n  user.invalid>lib.invalid: " + version + "\n");
            case YARN_1, YARN_4 -> manifest(version, "resolutions", "user.invalid/lib.invalid");
            case NPM_11, NPM_12 -> manifest(version, "overrides", "user.invalid", "lib.invalid");
            case BUN -> manifest(version, "overrides", "lib.invalid");
            default -> throw new IllegalStateException(manager + " is not among the current ones");
        };
    }

    Path write(Path directory) throws IOException {
        Files.createDirectories(directory);
        for (Map.Entry<String, String> file : files.entrySet()) {
            Files.writeString(directory.resolve(file.getKey()), file.getValue());
        }
        return directory;
    }
}
