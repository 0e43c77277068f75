package dev.behaviorlock.npm.lockfile;

import dev.behaviorlock.common.text.TextFiles;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The dependency graph of one lockfile. Its format is told from its content, not from its name. */
public final class Lockfile {
    /** Room for some fifty thousand entries. */
    public static final int MAX_BYTES = 32 << 20;

    /** The names that package managers use. Of npm's two, the first wins, as it does for npm. */
    public static final List<String> NAMES =
            List.of("npm-shrinkwrap.json", "package-lock.json", "pnpm-lock.yaml", "yarn.lock", "bun.lock", "bun.lockb");

    private static final Pattern YAML = Pattern.compile("[\"']?(lockfileVersion|__metadata)[\"']?:.*");
    private static final Pattern YARN_FIELD = Pattern.compile(" +\"?version\"? \".*");

    private final String file;
    private final Format format;
    private final List<Node> nodes;
    private final Providers providers;

    private Lockfile(String file, Format format, Collection<Node> read) {
        this.file = file;
        this.format = format;
        this.nodes = distinct(read);
        this.providers = new Providers(nodes);
    }

    private Lockfile(String file, Lockfile same) {
        this.file = file;
        this.format = same.format;
        this.nodes = same.nodes;
        this.providers = same.providers;
    }

    /** Returns this graph with the path by which reports point at its lines. */
    public Lockfile at(String path) {
        return new Lockfile(path, this);
    }

    /**
     * Reads a lockfile.
     *
     * @param file its name in messages
     * @param inRegistry whether an address, the second argument, is within the registry of the package with that name
     * @throws LockfileException if it is no lockfile, or a damaged one
     */
    public static Lockfile read(byte[] content, String file, BiPredicate<String, String> inRegistry) {
        String text = decode(content, file);
        Entries entries = new Entries(inRegistry);
        boolean yaml = false;
        boolean yarn = false;
        int number = 0;
        for (Iterator<String> lines = text.lines().iterator(); lines.hasNext(); ) {
            String line = lines.next();
            number++;
            if (!line.startsWith(" ")) {
                if (TextFiles.isConflictMarker(line)) {
                    throw new LockfileException(file, number, "there is a merge conflict marker");
                }
                yaml |= YAML.matcher(line).matches();
                yarn |= line.startsWith("# yarn lockfile v1");
            } else if (number < 20) {
                yarn |= YARN_FIELD.matcher(line).matches();
            }
        }
        String start = text.stripLeading();
        if (start.startsWith("{") || start.startsWith("//") || start.startsWith("/*")) {
            return json(JsonSyntax.parse(text, file), file, entries);
        }
        if (yaml) {
            return yaml(YamlSyntax.parse(text, file), file, entries);
        }
        if (yarn) {
            return new Lockfile(file, Format.YARN_CLASSIC, YarnClassicLock.read(YarnSyntax.parse(text, file), entries));
        }
        throw unknown(file);
    }

    /** Returns the graph of a project that has no lockfile yet. */
    public static Lockfile empty(String file) {
        return new Lockfile(file, Format.NPM, List.of());
    }

    private static String decode(byte[] content, String file) {
        if (content.length > MAX_BYTES) {
            throw new LockfileException(file, "is larger than " + (MAX_BYTES >> 20) + " MB, the limit for a lockfile.");
        }
        String text = TextFiles.decode(content);
        if (text.startsWith("#!/usr/bin/env bun")) {
            throw new LockfileException(
                    file,
                    "is bun's binary lockfile. Write bun.lock with `bun install --save-text-lockfile --lockfile-only`.");
        }
        if (text.indexOf('\0') >= 0) {
            throw new LockfileException(file, "is a binary file, not a lockfile.");
        }
        if (text.isBlank()) {
            throw new LockfileException(file, "is empty. Let the package manager write the lockfile again.");
        }
        return text;
    }

    private static Lockfile json(Field document, String file, Entries entries) {
        Field version = document.get("lockfileVersion");
        if (version.isAbsent()) {
            Field dependencies = document.get("dependencies");
            if (dependencies.isMapping()
                    && !dependencies.members().isEmpty()
                    && dependencies.members().stream().allMatch(Field::isMapping)) {
                return new Lockfile(file, Format.NPM_1, NpmLock.nested(document, entries));
            }
            if (Stream.of("name", "dependencies", "devDependencies", "scripts", "workspaces", "private")
                    .anyMatch(document::has)) {
                throw new LockfileException(
                        file, "is a package.json, which pins no versions. Give the lockfile that lies beside it.");
            }
            throw unknown(file);
        }
        if (document.get("workspaces").isMapping()) {
            // Only npm's entries are mappings, so an npm lockfile with this field added is refused, not misread.
            if (document.has("dependencies")) {
                throw document.get("dependencies").error("does not belong in a lockfile of bun");
            }
            return new Lockfile(file, Format.BUN, BunLock.read(document, entries));
        }
        if (!List.of("1", "2", "3").contains(version.text())) {
            throw version.error("is " + version.text() + ", and only npm's versions 1 to 3 are read");
        }
        if (document.has("packages")) {
            return new Lockfile(file, Format.NPM, NpmLock.packages(document, entries));
        }
        return new Lockfile(file, Format.NPM_1, NpmLock.nested(document, entries));
    }

    private static Lockfile yaml(List<Field> documents, String file, Entries entries) {
        if (documents.size() == 1 && YarnBerryLock.wrote(documents.get(0))) {
            if (documents.get(0).has("lockfileVersion")) {
                throw documents.get(0).get("lockfileVersion").error("does not belong in a lockfile of Yarn");
            }
            return new Lockfile(file, Format.YARN_BERRY, YarnBerryLock.read(documents.get(0), entries));
        }
        List<Node> nodes = new ArrayList<>();
        for (Field document : documents) {
            nodes.addAll(PnpmLock.read(document, entries));
        }
        return new Lockfile(file, Format.PNPM, nodes);
    }

    static LockfileException unknown(String file) {
        return new LockfileException(
                file,
                "is not a lockfile of npm, pnpm, Yarn or bun. Give package-lock.json, npm-shrinkwrap.json,"
                        + " pnpm-lock.yaml, yarn.lock or bun.lock.");
    }

    /** Keeps the first of the copies that a package manager's layout made of one package. */
    private static List<Node> distinct(Collection<Node> read) {
        Set<Node> all = new LinkedHashSet<>(read);
        read.forEach(node -> all.addAll(node.dependencies().values()));
        Map<Node, Integer> shapes = Shapes.of(all, node -> List.of(node.entry(), node.unpinned()));
        Map<Integer, Node> first = new LinkedHashMap<>();
        all.forEach(node -> first.putIfAbsent(shapes.get(node), node));
        for (Node node : first.values()) {
            Map.copyOf(node.dependencies())
                    .forEach((name, target) -> node.link(name, Objects.requireNonNull(first.get(shapes.get(target)))));
        }
        return List.copyOf(first.values());
    }

    public String file() {
        return file;
    }

    public Format format() {
        return format;
    }

    /** Returns every entry that the package manager could install, whether or not anything depends on it. */
    public List<Node> nodes() {
        return nodes;
    }

    /** Returns the likeliest provider of a peer that the {@linkplain Format#recordsPeers() format} does not record. */
    public Optional<Node> provider(Node node, String peer) {
        return Optional.ofNullable(providers.of(node, peer));
    }
}
