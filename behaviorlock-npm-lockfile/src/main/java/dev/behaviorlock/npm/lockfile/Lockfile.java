package dev.behaviorlock.npm.lockfile;

import dev.behaviorlock.common.files.TextFiles;
import dev.behaviorlock.npm.project.InstallSettings;
import dev.behaviorlock.npm.project.ProjectDirectory;
import dev.behaviorlock.npm.syntax.Document;
import dev.behaviorlock.npm.syntax.DocumentException;
import dev.behaviorlock.npm.syntax.JsonSyntax;
import dev.behaviorlock.npm.syntax.ParsedValue;
import dev.behaviorlock.npm.syntax.YamlSyntax;
import dev.behaviorlock.npm.syntax.YarnSyntax;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The dependency graph of one lockfile. Its format is told from its content, not from its name.
 *
 * @param file the path by which reports point at its lines
 * @param version the major version of the format, or 0 if the file gives none
 * @param nodes every entry that the package manager could install, whether or not anything depends on it
 * @param projects the project and its workspaces with what they depend on, where they are not among the nodes
 */
public record Lockfile(
        String file,
        Source source,
        LockfileFormat format,
        int version,
        List<LockNode> nodes,
        List<LockNode> projects,
        List<UnfollowedField> unfollowed,
        Set<BundleClaim> bundleClaims,
        List<ProjectPatch> patches,
        InstallSettings settings,
        PeerProviders providers) {
    /** Room for some fifty thousand entries. */
    public static final int MAX_BYTES = 32 << 20;

    /** The names that package managers use. Of npm's two, npm 11 prefers the first, and npm 12 knows only the second. */
    public static final List<String> NAMES =
            List.of("npm-shrinkwrap.json", "package-lock.json", "pnpm-lock.yaml", "yarn.lock", "bun.lock", "bun.lockb");

    private static final Pattern YAML = Pattern.compile("[\"']?(lockfileVersion|__metadata)[\"']?:.*");
    private static final Pattern YARN_FIELD = Pattern.compile(" +\"?version\"? \".*");

    /**
     * A lockfile's bytes, and what is needed to read them.
     *
     * @param label gives the name in messages of the lockfile, for an empty text, or of a file beside it
     * @param inRegistry whether an address, the second argument, is within the registry of the package with that name
     */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared, and a lockfile is too large to copy.
    public record Source(
            byte[] content,
            UnaryOperator<String> label,
            ProjectDirectory directory,
            BiPredicate<String, String> inRegistry) {}

    private record Parsed(LockfileFormat format, List<ParsedValue> documents) {}

    /** Reads a lockfile that has nothing beside it. */
    public static Lockfile read(byte[] content, String file, BiPredicate<String, String> inRegistry) {
        return read(new Source(content, name -> name.isEmpty() ? file : name, ProjectDirectory.NONE, inRegistry), file);
    }

    /**
     * Reads a lockfile with the project's files that decide how it is installed.
     *
     * @param file the path by which reports point at its lines
     * @throws DocumentException if it is no lockfile, or a damaged one
     */
    public static Lockfile read(Source source, String file) {
        return read(source, file, Set.of());
    }

    private static Lockfile read(Source source, String file, Set<BundleClaim> refuted) {
        Parsed parsed = parse(source.content(), source.label().apply(""));
        LockfileFormat format = parsed.format();
        GraphBuilder graph = new GraphBuilder(
                format,
                new EntryOrigins(source.inRegistry(), format),
                new InstallSettings(source.directory(), format.manager(), source.label()),
                refuted);
        ParsedValue first = parsed.documents().get(0);
        ParsedValue last = parsed.documents().get(parsed.documents().size() - 1);
        String version = (format == LockfileFormat.YARN_BERRY
                        ? last.get(YarnBerryLock.METADATA).get("version")
                        : last.get("lockfileVersion"))
                .toString()
                .replaceFirst("\\..*", "");
        graph.version = version.matches("\\d{1,9}") ? Integer.parseInt(version) : 0;
        Collection<LockNode> read = switch (format) {
            case NPM, NPM_1 -> NpmLock.read(first, graph);
            case PNPM -> PnpmLock.read(parsed.documents(), graph);
            case YARN_CLASSIC -> YarnClassicLock.read(first, graph);
            case YARN_BERRY -> YarnBerryLock.read(first, graph);
            case BUN -> BunLock.read(first, graph);
        };
        DirectoryPackages.require(graph, read);
        List<LockNode> nodes = distinct(read, graph.projects);
        if (format == LockfileFormat.YARN_CLASSIC || format == LockfileFormat.YARN_BERRY) {
            nodes.forEach(node -> node.change(entry -> entry.ofYarn(true)));
        }
        return new Lockfile(
                file,
                source,
                format,
                graph.version,
                nodes,
                List.copyOf(graph.projects),
                List.copyOf(graph.unfollowed),
                Collections.unmodifiableSet(graph.bundleClaims),
                List.copyOf(graph.patches),
                graph.settings,
                new PeerProviders(nodes, graph.projects));
    }

    private static Parsed parse(byte[] content, String file) {
        String text = decode(content, file);
        Document document = new Document(file, false);
        document.requireMerged(text);
        String start = text.stripLeading();
        if (start.startsWith("{") || start.startsWith("//") || start.startsWith("/*")) {
            Parsed parsed = json(JsonSyntax.parse(text, document, true), file);
            // npm silently ignores a lockfile that is not strict JSON, and chooses every version anew.
            return parsed.format() == LockfileFormat.BUN ? parsed : json(JsonSyntax.parse(text, document, false), file);
        }
        if (text.lines().anyMatch(YAML.asMatchPredicate())) {
            return yaml(YamlSyntax.parse(text, document), file);
        }
        if (text.lines().anyMatch(line -> line.startsWith("# yarn lockfile v1"))
                || text.lines().limit(19).anyMatch(YARN_FIELD.asMatchPredicate())) {
            return new Parsed(LockfileFormat.YARN_CLASSIC, List.of(YarnSyntax.parse(text, document)));
        }
        throw unknown(file);
    }

    /** Whether package managers pass over a lockfile of this name, given which others lie beside it. */
    public static boolean isOverridden(String name, Predicate<String> exists) {
        return name.equals("package-lock.json")
                ? exists.test("npm-shrinkwrap.json")
                : name.equals("bun.lockb") && exists.test("bun.lock");
    }

    /** Returns the graph of a project that has no lockfile yet. */
    public static Lockfile empty(String file) {
        return read(
                "{\"lockfileVersion\": 3, \"packages\": {}}".getBytes(StandardCharsets.UTF_8),
                file,
                (name, address) -> false);
    }

    private static String decode(byte[] content, String file) {
        if (content.length > MAX_BYTES) {
            throw new DocumentException(
                    file + " is larger than " + (MAX_BYTES >> 20) + " MB, the limit for a lockfile.");
        }
        String text = TextFiles.decode(content);
        if (text.startsWith("#!/usr/bin/env bun")) {
            throw new DocumentException(
                    file
                            + " is bun's binary lockfile. Write bun.lock with `bun install --save-text-lockfile --lockfile-only`.");
        }
        if (text.indexOf('\0') >= 0) {
            throw new DocumentException(file + " is a binary file, not a lockfile.");
        }
        if (text.isBlank()) {
            throw new DocumentException(file + " is empty. Let the package manager write the lockfile again.");
        }
        return text;
    }

    private static Parsed json(ParsedValue document, String file) {
        if (!document.isMapping()) {
            throw unknown(file);
        }
        ParsedValue version = document.get("lockfileVersion");
        if (version.isAbsent()) {
            ParsedValue dependencies = document.get("dependencies");
            if (dependencies.isMapping()
                    && !dependencies.members().isEmpty()
                    && dependencies.members().stream().allMatch(ParsedValue::isMapping)) {
                return new Parsed(LockfileFormat.NPM_1, List.of(document));
            }
            if (Stream.of("name", "dependencies", "devDependencies", "scripts", "workspaces", "private")
                    .anyMatch(document::has)) {
                throw new DocumentException(
                        file + " is a package.json, which pins no versions. Give the lockfile that lies beside it.");
            }
            throw unknown(file);
        }
        if (document.get("workspaces").isMapping()) {
            // Only npm's entries are mappings, so an npm lockfile with this field added is refused, not misread.
            if (document.has("dependencies")) {
                throw document.get("dependencies").error("does not belong in a lockfile of bun");
            }
            return new Parsed(LockfileFormat.BUN, List.of(document));
        }
        if (!List.of("1", "2", "3", "4").contains(version.text())) {
            throw version.error("is " + version.text() + ", and only npm's versions 1 to 4 are read");
        }
        return new Parsed(
                document.get("packages").isMapping() ? LockfileFormat.NPM : LockfileFormat.NPM_1, List.of(document));
    }

    private static Parsed yaml(List<ParsedValue> documents, String file) {
        if (documents.size() == 1 && documents.get(0).has(YarnBerryLock.METADATA)) {
            if (documents.get(0).has("lockfileVersion")) {
                throw documents.get(0).get("lockfileVersion").error("does not belong in a lockfile of Yarn");
            }
            return new Parsed(LockfileFormat.YARN_BERRY, documents);
        }
        if (documents.isEmpty()) {
            throw unknown(file);
        }
        return new Parsed(LockfileFormat.PNPM, documents);
    }

    private static DocumentException unknown(String file) {
        return new DocumentException(
                file + " is not a lockfile of npm, pnpm, Yarn or bun. Give package-lock.json, npm-shrinkwrap.json,"
                        + " pnpm-lock.yaml, yarn.lock or bun.lock.");
    }

    /** Keeps the first of the copies that a package manager's layout made of one package. */
    private static List<LockNode> distinct(Collection<LockNode> read, List<LockNode> projects) {
        Set<LockNode> all = new LinkedHashSet<>(read);
        read.forEach(node -> all.addAll(node.dependencies().values()));
        Map<LockNode, Integer> shapes = NodeEquivalence.of(all, LockNode::claims);
        Map<Integer, LockNode> first = new LinkedHashMap<>();
        all.forEach(node -> first.putIfAbsent(shapes.get(node), node));
        UnaryOperator<LockNode> kept = node -> first.getOrDefault(shapes.get(node), node);
        for (LockNode node : Stream.concat(all.stream(), projects.stream()).toList()) {
            kept.apply(node).nested.addAll(Set.copyOf(node.nested));
            Map.copyOf(node.dependencies()).forEach((name, target) -> node.link(name, kept.apply(target)));
            node.alternatives.replaceAll(
                    (name, others) -> others.stream().map(kept).distinct().toList());
        }
        return List.copyOf(first.values());
    }

    String text() {
        return TextFiles.decode(source.content());
    }

    /** Returns the nodes that come from a registry. */
    public List<LockNode> published() {
        return nodes.stream().filter(node -> node.entry().isFromRegistry()).toList();
    }

    /** Returns every version and copy of a package. */
    public List<LockNode> named(String name) {
        return providers.named(name);
    }

    /** Returns all that has dependencies: the nodes, and then the project and its workspaces. */
    public Stream<LockNode> dependents() {
        return Stream.concat(nodes.stream(), projects.stream());
    }

    /** Whether this head is the user's own project, as in {@code lock} and {@code check}. A review never trusts its head. */
    public boolean hasNoBase() {
        return directory().isTrusted();
    }

    public ProjectDirectory directory() {
        return source.directory();
    }

    /** Reads a package's own npm-shrinkwrap.json under the same registries. */
    public Lockfile readShrinkwrap(String text) {
        return read(text.getBytes(StandardCharsets.UTF_8), "its npm-shrinkwrap.json", source.inRegistry());
    }

    /** Returns the graph in which packages that their holders' tarballs lack are installed like any other. */
    public Lockfile without(Set<BundleClaim> refuted) {
        return Collections.disjoint(refuted, bundleClaims) ? this : read(source, file, refuted);
    }

    /**
     * Links the peers that the format does not record, and returns the graph with a node for each pairing that the
     * lockfile leaves open.
     */
    public Lockfile withEveryPairing(Function<LockNode, Collection<String>> peers) {
        providers.link(nodes, peers);
        List<LockNode> all = new ArrayList<>(nodes);
        for (LockNode node : nodes) {
            node.alternatives.forEach((name, others) -> others.forEach(other -> all.add(node.pairedWith(name, other))));
        }
        PeerProviders paired = new PeerProviders(all, projects);
        return new Lockfile(
                file, source, format, version, all, projects, unfollowed, bundleClaims, patches, settings, paired);
    }

    /** Returns the likeliest provider of a peer that the {@linkplain LockfileFormat#recordsPeers() format} does not record. */
    public Optional<LockNode> provider(LockNode node, String peer) {
        return providers.of(node, peer).stream().findFirst();
    }
}
