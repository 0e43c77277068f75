package dev.behaviorlock.npm.lockfile;

import dev.behaviorlock.npm.lockfile.GraphBuilder.Wanted;
import dev.behaviorlock.npm.lockfile.UnfollowedField.Kind;
import dev.behaviorlock.npm.lockfile.UnmetDependency.Need;
import dev.behaviorlock.npm.manifest.NpmJson;
import dev.behaviorlock.npm.project.Overrides.Selector;
import dev.behaviorlock.npm.syntax.ParsedValue;
import dev.behaviorlock.npm.tree.Platforms;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One document of {@code pnpm-lock.yaml}. Versions 5 and 6 have one table; 9 keeps dependencies in a second. */
final class PnpmLock {
    private static final Pattern PATCH = Pattern.compile("\\(patch_hash=([^()]*)\\)");
    private static final String PLUGINS = "configDependencies";
    private static final List<String> KINDS = List.of("devDependencies", "dependencies", "optionalDependencies");
    private static final String OF_IMPORTER = """
            specifiers dependencies devDependencies optionalDependencies dependenciesMeta publishDirectory linkDirectory
            configDependencies packageManagerDependencies
            """;
    private static final Set<String> IMPORTER = GraphBuilder.names(OF_IMPORTER);
    private static final Set<String> DOCUMENT = GraphBuilder.names(OF_IMPORTER + """
            lockfileVersion settings catalogs overrides packageExtensionsChecksum pnpmfileChecksum
            untrackedPnpmfileReadPackageHook patchedDependencies ignoredOptionalDependencies neverBuiltDependencies
            onlyBuiltDependencies time importers packages snapshots
            """);
    private static final Set<String> ENTRY = GraphBuilder.names("""
            resolution id name version engines cpu os libc deprecated hasBin prepare requiresBuild bundledDependencies
            bundleDependencies peerDependencies peerDependenciesMeta dependencies optionalDependencies
            transitivePeerDependencies dev optional patched
            """);
    private static final Set<String> RESOLUTION =
            GraphBuilder.names("type integrity tarball gitHosted directory repo commit path variants");

    private final GraphBuilder graph;
    private final PnpmKeys keys;
    private final Map<String, LockNode> nodes = new LinkedHashMap<>();
    private final List<LockNode> plugins = new ArrayList<>();

    private PnpmLock(GraphBuilder graph, PnpmKeys keys) {
        this.graph = graph;
        this.keys = keys;
    }

    /** The last document is the project's. One before it pins pnpm itself and its plugins. */
    static Collection<LockNode> read(List<ParsedValue> documents, GraphBuilder graph) {
        List<LockNode> all = new ArrayList<>();
        ParsedValue last = documents.get(documents.size() - 1);
        for (ParsedValue document : documents) {
            PnpmLock lock = new PnpmLock(graph, PnpmKeys.of(document.get("lockfileVersion")));
            lock.readPackages(document);
            lock.readImporters(document, document.equals(last));
            all.addAll(lock.nodes.values());
            all.addAll(lock.plugins);
        }
        graph.requireWorkspaces();
        all.forEach(graph::requireExtensions);
        graph.requireOverrides(last.get("overrides"));
        graph.installWhatIsRequired(graph.projects);
        graph.settings.configDependencies().forEach((name, pin) -> addPlugin(name, pin, last, all, graph));
        return all;
    }

    /** pnpm 10 pins a plugin in its settings alone, as {@code 1.0.0+sha512-...}. */
    private static void addPlugin(
            String name, Object pin, ParsedValue document, List<LockNode> all, GraphBuilder graph) {
        Map<String, String> table = NpmJson.stringFields(pin);
        String[] parts = table.getOrDefault("integrity", NpmJson.string(pin)).split("\\+", 2);
        if (parts.length == 2) {
            LockEntry entry =
                    graph.entries.of(EntryOrigins.name(name, document), parts[0], table.get("tarball"), parts[1]);
            all.add(new LockNode(entry.toBuilder().plugin(true).build(), 1));
        } else {
            LockNode locked = all.stream()
                    .filter(node -> node.entry().plugin() && node.entry().name().equals(name))
                    .findFirst()
                    .orElse(null);
            graph.linkIfSatisfied(graph.project("", 1), new Wanted(name, parts[0], Need.REQUIRED), locked);
        }
    }

    private void readPackages(ParsedValue document) {
        LockNode project = LockNode.ofProject("", 1);
        graph.requireKnown(project, document, DOCUMENT);
        PnpmTypes.check(graph, project, document);
        if (document.get("settings").isMapping()) {
            PnpmTypes.check(graph, project, document.get("settings"), "autoInstallPeers", "excludeLinksFromLockfile");
        }
        for (String setting : List.of("pnpmfileChecksum", "neverBuiltDependencies", "onlyBuiltDependencies")) {
            graph.keep(Kind.SETTING, project, document.get(setting));
        }
        if (!document.get("importers").get(".").has(PLUGINS)) {
            graph.readPatches(document.get("patchedDependencies"));
        }
        ParsedValue packages = document.get("packages");
        boolean split = keys == PnpmKeys.VERSION_9;
        Map<LockNode, ParsedValue> fields = new LinkedHashMap<>();
        Set<String> described = new HashSet<>();
        for (ParsedValue snapshot : (split ? document.get("snapshots") : packages).members()) {
            ParsedValue description = split ? packages.get(PnpmKeys.withoutSuffix(snapshot.key())) : snapshot;
            if (description.isAbsent()) {
                throw snapshot.error("has no entry under \"packages\"");
            }
            described.add(description.key());
            // pnpm merges the two, so any field may stand in either, and the one under "packages" wins.
            ParsedValue field = snapshot.overlaidWith(description);
            fields.put(add(field, document.get("patchedDependencies")), field);
        }
        for (ParsedValue description : packages.members()) {
            if (!described.contains(description.key())) {
                throw description.error("has no entry under \"snapshots\"");
            }
        }
        fields.forEach((node, field) -> {
            GraphBuilder.wanted(field, "peerDependencies").forEach(peer -> node.listed.add(peer.name()));
            for (Wanted wanted : GraphBuilder.wanted(field, "dependencies", "optionalDependencies")) {
                ParsedValue dependency = field.get(
                                wanted.need() == Need.OPTIONAL ? "optionalDependencies" : "dependencies")
                        .get(wanted.name());
                graph.link(node, wanted, target(dependency, dependency.text()));
            }
        });
    }

    private LockNode add(ParsedValue field, ParsedValue patches) {
        boolean named = field.has("name") && keys != PnpmKeys.VERSION_9;
        Selector spec =
                named ? new Selector(EntryOrigins.name(field.get("name").text(), field), "") : keys.split(field);
        String version = field.get("version").textOr(spec.range());
        LockEntry entry = source(spec.name(), version, field)
                .restrictedTo(
                        EntryOrigins.platforms(field), field.get("optional").isTrue());
        Matcher suffix = PATCH.matcher(
                field.key().substring(PnpmKeys.withoutSuffix(field.key()).length()));
        if (suffix.lookingAt()) {
            entry = entry.toBuilder().patch(suffix.group(1)).build();
        } else if (field.get("patched").isTrue()) {
            entry = entry.toBuilder()
                    .patch("patched " + patches.get(entry.id()))
                    .build();
        }
        LockNode node = new LockNode(entry, field.line());
        nodes.put(field.key(), node);
        graph.requireKnown(node, field, ENTRY);
        if (keys == PnpmKeys.VERSION_9) {
            PnpmTypes.check(graph, node, field);
        }
        if (!entry.isRuntime()) {
            graph.requireKnown(node, field.get("resolution"), RESOLUTION);
        }
        if (!field.get("name").toString().equals(spec.name())) {
            graph.keepUnknown(node, field.get("name"));
        }
        // pnpm keeps a package in its store under this, so a registry's package could be given another's files.
        if (entry.isFromRegistry() && !field.get("id").toString().contains(entry.name())) {
            graph.keepUnknown(node, field.get("id"));
        }
        return node;
    }

    /** YAML that is cut short is still YAML, and would read as packages that were removed. */
    private void readImporters(ParsedValue document, boolean ofProject) {
        ParsedValue importers = document.get("importers");
        boolean cut =
                keys == PnpmKeys.VERSION_9 ? !importers.isMapping() && !document.has("packages") : importers.isText();
        if (cut || (ofProject && importers.get(".").has(PLUGINS))) {
            throw importers.error("lacks the project, as in a file that was cut short");
        }
        if (!importers.isMapping()) {
            readImporter("", document, ofProject);
        }
        for (ParsedValue importer : importers.members()) {
            if (!importer.isMapping()) {
                throw importer.error("is empty, as in a file that was cut short");
            }
            graph.requireKnown(LockNode.ofProject(importer.key(), importer.line()), importer, IMPORTER);
            readImporter(importer.key().equals(".") ? "" : importer.key(), importer, ofProject);
        }
    }

    private void readImporter(String directory, ParsedValue importer, boolean ofProject) {
        LockNode project = graph.project(directory, importer.line());
        for (String kind : KINDS) {
            if (importer.get(kind).isText()) {
                throw importer.get(kind).error("is empty, as in a file that was cut short");
            }
            for (ParsedValue dependency : importer.get(kind).members()) {
                graph.link(project, new Wanted(dependency.key(), "", Need.of(kind)), imported(dependency));
                if (keys != PnpmKeys.VERSION_5) {
                    PnpmTypes.check(graph, project, dependency, "specifier");
                }
            }
        }
        importer.get("packageManagerDependencies").members().forEach(this::imported);
        for (ParsedValue dependency : importer.get(PLUGINS).members()) {
            LockNode locked = imported(dependency);
            LockNode plugin = new LockNode(locked.entry(), locked.line());
            plugin.change(
                    entry -> entry.platforms(Platforms.ANY).optional(false).plugin(true));
            locked.dependencies().forEach(plugin::link);
            plugin.listed.addAll(locked.listed);
            plugins.add(plugin);
        }
        if (ofProject) {
            for (Wanted wanted : graph.wantedBy(directory).orElse(List.of())) {
                LockNode locked = project.dependencies().get(wanted.name());
                // A setting keeps links out of the lockfile.
                boolean leftOut = EntryOrigins.isDirectory(wanted.specifier())
                        // Version 5 is from before pnpm installed peers.
                        || (wanted.need() == Need.PEER && keys == PnpmKeys.VERSION_5);
                if (locked != null || !leftOut) {
                    graph.linkIfSatisfied(project, wanted, locked);
                    graph.requireSameTag(
                            project, wanted, importer.get("specifiers").get(wanted.name()));
                    if (keys != PnpmKeys.VERSION_5) {
                        KINDS.forEach(kind -> graph.requireSameTag(
                                project,
                                wanted,
                                importer.get(kind).get(wanted.name()).get("specifier")));
                    }
                }
            }
        }
    }

    private LockNode imported(ParsedValue dependency) {
        return target(dependency, (keys == PnpmKeys.VERSION_5 ? dependency : dependency.get("version")).text());
    }

    private LockEntry source(String name, String version, ParsedValue field) {
        ParsedValue resolution = field.get("resolution");
        if (!resolution.isMapping()) {
            throw resolution.error("is missing");
        }
        String type = resolution.get("type").textOrNull();
        String tarball = resolution.get("tarball").textOrNull();
        String integrity = resolution.get("integrity").textOrNull();
        String path = resolution.has("path") ? "&path:" + resolution.get("path").text() : "";
        if (type == null) {
            // pnpm builds what it takes for a repository's archive, and without a digest the key says where it is.
            boolean built = resolution.has("gitHosted") || !path.isEmpty();
            if (built || (tarball == null && integrity == null)) {
                return EntryOrigins.external(
                        name, version, Objects.requireNonNullElse(tarball, field.key()) + path, integrity);
            }
            boolean relative = tarball != null
                    && !tarball.contains(":")
                    && EntryOrigins.hasRegistryShape(name, version, "/" + tarball);
            return graph.entries.of(name, version, relative && integrity != null ? null : tarball, integrity);
        }
        return switch (type) {
            case "directory" ->
                EntryOrigins.project(name, resolution.get("directory").text());
            case "git" -> {
                String repository = resolution.get("repo").text();
                String prefix = repository.startsWith("git") ? "" : "git+";
                String commit = resolution.get("commit").text();
                yield EntryOrigins.external(name, version, prefix + repository + "#" + commit + path, null);
            }
            case "variations", "binary" -> {
                Stream<String> places = ofDownloads(resolution, "url").map(url -> url.replaceFirst("[^/]*$", ""));
                String address = LockEntry.RUNTIME + places.distinct().collect(Collectors.joining(" "));
                String digests = ofDownloads(resolution, "integrity").collect(Collectors.joining(" "));
                yield EntryOrigins.external(name, version, address, digests);
            }
            default -> EntryOrigins.external(name, version, type + ":" + resolution, integrity);
        };
    }

    /** A runtime such as Node itself is pinned as a download for each platform. */
    private static Stream<String> ofDownloads(ParsedValue resolution, String field) {
        List<ParsedValue> variants =
                resolution.has("variants") ? resolution.get("variants").items() : List.of();
        return Stream.concat(
                resolution.get(field).texts().stream(),
                variants.stream().flatMap(variant -> ofDownloads(variant.get("resolution"), field)));
    }

    private LockNode target(ParsedValue dependency, String reference) {
        String name = EntryOrigins.name(dependency.key(), dependency);
        if (reference.startsWith("link:")) {
            LockNode link =
                    new LockNode(EntryOrigins.project(name, reference.substring("link:".length())), dependency.line());
            if (link.entry().origin() == LockEntry.Origin.EXTERNAL) {
                nodes.putIfAbsent(name + "@" + reference, link);
            }
            return link;
        }
        LockNode node = nodes.get(keys.referredTo(name, reference));
        if (node == null) {
            throw dependency.error("refers to " + ParsedValue.quote(reference) + ", which has no entry");
        }
        return node;
    }
}
