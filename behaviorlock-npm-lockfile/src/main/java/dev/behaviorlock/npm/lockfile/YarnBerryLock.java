package dev.behaviorlock.npm.lockfile;

import dev.behaviorlock.npm.lockfile.GraphBuilder.Wanted;
import dev.behaviorlock.npm.lockfile.UnmetDependency.Need;
import dev.behaviorlock.npm.manifest.Specifiers;
import dev.behaviorlock.npm.project.Overrides.Selector;
import dev.behaviorlock.npm.syntax.ParsedValue;
import dev.behaviorlock.npm.tree.Platforms;
import dev.behaviorlock.npm.tree.Versions;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The {@code yarn.lock} of Yarn 2 and later: entries by descriptor, with peers that it names but does not resolve. */
final class YarnBerryLock {
    static final String METADATA = "__metadata";
    private static final Pattern BUILTIN = Pattern.compile("(~|optional!)?builtin<[\\w/-]+>");
    private static final Pattern CONDITION = Pattern.compile("(!?)(os|cpu|libc)=([\\w-]+)");

    private static final Set<String> ENTRY = GraphBuilder.names("""
            version resolution dependencies peerDependencies dependenciesMeta peerDependenciesMeta bin checksum
            conditions languageName linkType
            """);
    private static final String WORKSPACE = "workspace:";

    private final GraphBuilder graph;
    private final String cacheKey;
    private final Set<String> descriptors = new HashSet<>();

    /** Yarn binds a path or a patch to whoever asked for it, in parameters that a dependent's range lacks. */
    private final Map<String, List<LockNode>> byUnboundDescriptor = new HashMap<>();

    private final Map<String, List<LockNode>> byName = new HashMap<>();
    private final Map<LockNode, ParsedValue> fields = new LinkedHashMap<>();

    private YarnBerryLock(GraphBuilder graph, String cacheKey) {
        this.graph = graph;
        this.cacheKey = cacheKey;
    }

    static Collection<LockNode> read(ParsedValue document, GraphBuilder graph) {
        ParsedValue metadata = document.get(METADATA);
        graph.requireKnown(LockNode.ofProject("", 1), metadata, Set.of("version", "cacheKey"));
        YarnBerryLock lock = new YarnBerryLock(graph, metadata.get("cacheKey").toString());
        for (ParsedValue field : document.members()) {
            if (!field.key().equals(METADATA)) {
                lock.add(field);
            }
        }
        Collection<LockNode> nodes = lock.fields.keySet();
        lock.fields.forEach(lock::linkDependencies);
        List<LockNode> roots =
                nodes.stream().filter(node -> node.entry().isOfProject()).toList();
        if (roots.stream().noneMatch(node -> node.entry().address().equals("."))) {
            LockNode project = graph.project("", 1);
            graph.wantedBy("").orElse(List.of()).forEach(wanted -> lock.link(project, wanted));
        }
        graph.requireWorkspaces();
        graph.installWhatIsRequired(roots);
        new PeerProviders(nodes, List.of()).link(nodes, lock::peers);
        return nodes;
    }

    private void add(ParsedValue field) {
        Selector locator = split(field.get("resolution").text(), field);
        LockEntry entry = entry(locator, field, 0)
                .restrictedTo(platforms(field.get("conditions").textOrNull()), true);
        String checksum = field.get("checksum").textOrNull();
        if (checksum != null && !locator.range().startsWith("patch:")) {
            entry = entry.toBuilder()
                    .checksum(checksum.contains("/") ? checksum : cacheKey + "/" + checksum)
                    .build();
        }
        LockNode node = new LockNode(entry, field.line());
        fields.put(node, field);
        graph.requireKnown(node, field, ENTRY);
        // Yarn builds a "soft" package as it does a workspace, whatever the settings say about scripts.
        if (entry.isFromRegistry() && field.get("linkType").toString().equalsIgnoreCase("soft")) {
            graph.keepUnknown(node, field.get("linkType"));
        }
        GraphBuilder.readCommands(node, field.get("bin"));
        for (String listed : field.key().split(",", -1)) {
            String descriptor = listed.strip();
            if (!descriptors.add(descriptor)) {
                throw field.error("repeats the descriptor " + ParsedValue.quote(descriptor));
            }
            byUnboundDescriptor
                    .computeIfAbsent(descriptor.split("::", 2)[0], key -> new ArrayList<>())
                    .add(node);
            byName.computeIfAbsent(split(descriptor, field).name(), name -> new ArrayList<>())
                    .add(node);
        }
    }

    /** A workspace may have any name, which never becomes a directory of ours. */
    private static Selector split(String text, ParsedValue field) {
        int sign = text.indexOf('@', 1);
        return sign > 0 && text.startsWith(WORKSPACE, sign + 1)
                ? new Selector(text.substring(0, sign), text.substring(sign + 1))
                : EntryOrigins.split(text, field);
    }

    /** A reference is {@code protocol:source#selector::parameters}. */
    private LockEntry entry(Selector locator, ParsedValue field, int depth) {
        String[] parts = locator.range().split("::", 2);
        String reference = parts[0];
        String parameters = parts.length > 1 ? parts[1] : "";
        if (reference.startsWith("npm:")) {
            String version = reference.substring("npm:".length());
            return Versions.isExact(version)
                    ? graph.entries.of(locator.name(), version, parameter(parameters, "__archiveUrl", field), null)
                    : EntryOrigins.external(locator.name(), "", reference, null);
        }
        int selector = reference.indexOf('#');
        if (reference.startsWith("patch:") && selector > 0 && depth < 4) {
            String source = decode(reference.substring("patch:".length(), selector), field);
            LockEntry patched = entry(EntryOrigins.split(source, field), field, depth + 1);
            String patch = decode(reference.substring(selector + 1), field);
            String hash = Objects.requireNonNullElse(parameter(parameters, "hash", field), "");
            // Yarn's own compatibility patches are no change that the project made.
            if (BUILTIN.matcher(patch).matches()) {
                return patched;
            }
            String owner = Objects.requireNonNullElse(parameter(parameters, "locator", field), "@" + WORKSPACE + ".");
            for (String written : patch.split("&", -1)) {
                String path = written.replaceFirst("^optional!", "");
                String directory = path.startsWith("~/") ? "" : owner.replaceFirst(".*@" + WORKSPACE, "") + "/";
                graph.patches.add(
                        new ProjectPatch(patched.name(), (directory + path).replaceFirst("^(~/|(\\./)+)", ""), hash));
            }
            return patched.toBuilder().patch(patch + " " + hash).build();
        }
        // A path is relative to whoever asked for it, so a package's own lies among that package's files.
        String owner = parameter(parameters, "locator", field);
        if (owner != null && !owner.matches("[^:]*@(workspace|portal|link):.*")) {
            return EntryOrigins.external(locator.name(), "", reference + " in " + owner, null);
        }
        boolean file = reference.startsWith("file:") && selector > 0;
        return graph.entries.of(
                locator.name(), field.get("version").text(), file ? reference.substring(0, selector) : reference, null);
    }

    private static @Nullable String parameter(String parameters, String name, ParsedValue field) {
        String found = null;
        for (String parameter : parameters.split("&", -1)) {
            String[] pair = parameter.split("=", 2);
            if (pair.length == 2 && decode(pair[0], field).equals(name)) {
                if (found != null) {
                    throw field.error("gives " + name + " twice");
                }
                found = decode(pair[1], field);
            }
        }
        return found;
    }

    private static String decode(String text, ParsedValue field) {
        try {
            return URLDecoder.decode(text.replace("+", "%2B"), StandardCharsets.UTF_8);
        } catch (IllegalArgumentException e) {
            throw field.error("has a broken percent escape");
        }
    }

    /** Reads {@code (os=a | os=b) & cpu=c}. Any other expression excludes no platform, so that it can hide nothing. */
    private static Platforms platforms(@Nullable String conditions) {
        if (conditions == null) {
            return Platforms.ANY;
        }
        Map<String, List<String>> lists = new HashMap<>();
        for (String group : conditions.split(" & ", -1)) {
            boolean enclosed = group.startsWith("(") && group.endsWith(")");
            String[] terms =
                    enclosed ? group.substring(1, group.length() - 1).split(" \\| ", -1) : new String[] {group};
            Set<String> keys = new HashSet<>();
            for (String term : terms) {
                Matcher condition = CONDITION.matcher(term);
                if (!condition.matches()
                        || (terms.length > 1 && !condition.group(1).isEmpty())) {
                    return Platforms.ANY;
                }
                keys.add(condition.group(2));
                lists.computeIfAbsent(condition.group(2), key -> new ArrayList<>())
                        .add(condition.group(1) + condition.group(3));
            }
            if (keys.size() > 1) {
                return Platforms.ANY;
            }
        }
        return new Platforms(
                lists.getOrDefault("os", List.of()),
                lists.getOrDefault("cpu", List.of()),
                lists.getOrDefault("libc", List.of()));
    }

    private void linkDependencies(LockNode node, ParsedValue field) {
        LockEntry entry = node.entry();
        boolean workspace = split(field.get("resolution").text(), field).range().startsWith(WORKSPACE);
        List<Wanted> declared = (workspace ? graph.wantedBy(entry.address()) : Optional.<List<Wanted>>empty())
                .orElseGet(() -> GraphBuilder.wanted(field, "dependencies"));
        for (Wanted wanted : declared) {
            boolean optional = field.get("dependenciesMeta")
                    .get(wanted.name())
                    .get("optional")
                    .isTrue();
            link(node, optional ? wanted.with(Need.OPTIONAL) : wanted);
        }
        graph.settings.extensions(entry.name(), entry.version(), "dependencies").forEach((name, range) -> {
            if (!node.listed.contains(name)) {
                link(node, new Wanted(EntryOrigins.name(name, field), range, Need.REQUIRED));
            }
        });
        node.listed.addAll(peers(node));
    }

    private void link(LockNode node, Wanted declared) {
        String name = declared.name();
        // Yarn adds this to whatever may need building. Other package managers bring their own node-gyp.
        if (name.equals("node-gyp") && declared.specifier().matches("(npm:)?latest")) {
            node.listed.add(name);
            return;
        }
        String range = graph.override(node, declared, null).orElse(declared.specifier());
        String plain = range.startsWith("npm:") && range.indexOf('@') < 0 ? range.substring("npm:".length()) : range;
        Wanted wanted = new Wanted(name, plain, declared.need());
        List<LockNode> candidates = matching(name, plain);
        if (!candidates.isEmpty()) {
            graph.link(node, wanted, candidates.get(0));
        } else {
            // Without package.json the resolutions are not known, and Yarn rewrites some ranges of other protocols.
            if (graph.settings.manifest("").isEmpty() || !Specifiers.isRegistry(plain)) {
                candidates = PeerProviders.highestFirst(byName.getOrDefault(name, List.of()));
            }
            Optional<LockNode> best =
                    candidates.stream().max(Comparator.comparing(other -> SpecifierMatch.holds(plain, other.entry())));
            graph.linkIfSatisfied(node, wanted, best.orElse(null));
        }
        node.link(name, candidates);
    }

    private List<LockNode> matching(String name, String range) {
        List<LockNode> normalized = byUnboundDescriptor.get(name + "@npm:" + range);
        return normalized != null
                ? normalized
                : byUnboundDescriptor.getOrDefault(name + "@" + range.split("::", 2)[0], List.of());
    }

    private Collection<String> peers(LockNode node) {
        LockEntry entry = node.entry();
        Set<String> peers = new TreeSet<>(graph.settings
                .extensions(entry.name(), entry.version(), "peerDependencies")
                .keySet());
        GraphBuilder.wanted(Objects.requireNonNull(fields.get(node)), "peerDependencies")
                .forEach(peer -> peers.add(peer.name()));
        return peers;
    }
}
