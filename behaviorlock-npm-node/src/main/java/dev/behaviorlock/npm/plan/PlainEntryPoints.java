package dev.behaviorlock.npm.plan;

import dev.behaviorlock.common.json.JsonException;
import dev.behaviorlock.npm.manifest.Values;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The files that Node will load for a package's name, where its manifest leaves no doubt. They only spare starts of
 * Node that would find nothing to do: what is loaded is still resolved by Node.
 */
record PlainEntryPoints(Optional<Path> required, Optional<Path> imported) {
    /** Other characters mean one thing in a path and another in a URL. */
    private static final Pattern PLAIN_PATH =
            Pattern.compile("(?!.*(?:\\.\\.|//|node_modules))\\w[\\w./-]{0,200}(?<![./])");

    private static final List<String> ENDINGS =
            List.of("", ".js", ".json", ".node", "/index.js", "/index.json", "/index.node");
    private static final Set<String> ALWAYS_MET = Set.of("default", "node", "node-addons");
    private static final String MET_IN_SOME_RELEASES = "module-sync";

    /** The manifest has something that is left to Node. */
    private static final class Doubt extends Exception {
        private static final long serialVersionUID = 1;
    }

    /** Returns nothing where there is doubt. */
    static Optional<PlainEntryPoints> in(Path directory) {
        try {
            Map<String, Object> manifest =
                    Values.parse(Files.readAllBytes(directory.resolve("package.json")), "package.json");
            Object exports = manifest.get("exports");
            if (exports == null) {
                Optional<Path> main = main(directory, manifest.getOrDefault("main", ""));
                return Optional.of(new PlainEntryPoints(main, main));
            }
            Object root = exports instanceof Map<?, ?> paths && paths.containsKey(".") ? paths.get(".") : exports;
            return Optional.of(
                    new PlainEntryPoints(exported(directory, root, "require"), exported(directory, root, "import")));
        } catch (Doubt | IOException | JsonException e) {
            return Optional.empty();
        }
    }

    private static Optional<Path> main(Path directory, @Nullable Object field) throws Doubt {
        if (!(field instanceof String main)) {
            throw new Doubt();
        }
        String path = main.isEmpty() ? "index.js" : plain(main);
        return Stream.concat(ENDINGS.stream().map(path::concat), Stream.of("index.js"))
                .map(directory::resolve)
                .filter(Files::isRegularFile)
                .findFirst();
    }

    private static Optional<Path> exported(Path directory, @Nullable Object target, String way) throws Doubt {
        if (target instanceof String path
                && path.startsWith("./")
                && Files.isRegularFile(directory.resolve(plain(path)))) {
            return Optional.of(directory.resolve(plain(path)));
        }
        if (!(target instanceof Map<?, ?> conditions) || conditions.containsKey(MET_IN_SOME_RELEASES)) {
            throw new Doubt();
        }
        for (Map.Entry<?, ?> condition : conditions.entrySet()) {
            if (way.equals(condition.getKey()) || ALWAYS_MET.contains(String.valueOf(condition.getKey()))) {
                Optional<Path> file = exported(directory, condition.getValue(), way);
                if (file.isPresent()) {
                    return file;
                }
            }
        }
        return Optional.empty();
    }

    private static String plain(String given) throws Doubt {
        String path = given.startsWith("./") ? given.substring(2) : given;
        if (!PLAIN_PATH.matcher(path).matches()) {
            throw new Doubt();
        }
        return path;
    }

    boolean exist() {
        return required.isPresent() || imported.isPresent();
    }

    /** Returns the ways of loading that have a file of their own. With no file at all, Node is still asked once. */
    List<String> ways() {
        if (imported.isEmpty() || imported.equals(required)) {
            return List.of("require");
        }
        return required.isEmpty() ? List.of("import") : List.of("require", "import");
    }
}
