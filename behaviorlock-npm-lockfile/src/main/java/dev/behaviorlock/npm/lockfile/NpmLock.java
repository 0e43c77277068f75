package dev.behaviorlock.npm.lockfile;

import dev.behaviorlock.npm.lockfile.GraphBuilder.Wanted;
import dev.behaviorlock.npm.lockfile.UnfollowedField.Kind;
import dev.behaviorlock.npm.lockfile.UnmetDependency.Need;
import dev.behaviorlock.npm.manifest.Specifiers;
import dev.behaviorlock.npm.project.Overrides.Selector;
import dev.behaviorlock.npm.syntax.ParsedValue;
import dev.behaviorlock.npm.tree.Ranges;
import dev.behaviorlock.npm.tree.Versions;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** {@code package-lock.json} and {@code npm-shrinkwrap.json}: packages by location, found as Node finds them. */
final class NpmLock {
    private static final String MODULES = "node_modules/";
    private static final Pattern LEADING_PARENTS = Pattern.compile("^(\\.\\./)*(\\.\\.\\z)?");
    private static final Pattern NOT_PLAIN = Pattern.compile("/\\.{1,2}/|.//|//.|\\\\", Pattern.DOTALL);
    private static final Set<String> DOCUMENT =
            GraphBuilder.names("name version lockfileVersion requires packages dependencies");
    private static final Set<String> ENTRY = GraphBuilder.names("""
            name version resolved integrity link dev optional devOptional peer extraneous inBundle hasInstallScript
            hasShrinkwrap dependencies devDependencies optionalDependencies peerDependencies peerDependenciesMeta
            bundleDependencies acceptDependencies funding engines os cpu libc license bin deprecated workspaces
            patched packageExtensionsApplied npmExtensionApplied packageExtensionsHash npmExtensionHash scripts
            """);
    private static final Set<String> NESTED_ENTRY = GraphBuilder.names(
            "version resolved integrity from dev optional devOptional peer extraneous bundled requires dependencies");

    private final GraphBuilder graph;
    private final ParsedValue document;
    private final boolean nested;
    private final Map<String, ParsedValue> fields = new LinkedHashMap<>();
    private final Map<String, LockNode> nodes = new LinkedHashMap<>();
    private final Set<String> bundled = new HashSet<>();

    private NpmLock(ParsedValue document, GraphBuilder graph, boolean nested) {
        this.document = document;
        this.graph = graph;
        this.nested = nested;
    }

    /** Reads the {@code packages} of versions 2 to 4, or else the nested {@code dependencies} that came before. */
    static Collection<LockNode> read(ParsedValue document, GraphBuilder graph) {
        NpmLock lock = new NpmLock(document, graph, graph.format == LockfileFormat.NPM_1);
        graph.requireKnown(LockNode.ofProject("", 1), document, DOCUMENT);
        Map<String, ParsedValue> directories = new LinkedHashMap<>();
        if (lock.nested) {
            lock.addNested(document, "");
            directories.put("", document.get("packages"));
            graph.settings.workspaces().forEach(workspace -> directories.put(workspace, document.get("packages")));
        } else {
            directories.put("", document.get("packages").get(""));
            document.get("packages").members().forEach(field -> lock.add(field, directories));
            lock.checkCopyForNpm6();
        }
        graph.readPatches(document.get("patchedDependencies"));
        lock.findBundled();
        lock.nodes.keySet().removeAll(lock.bundled);
        lock.nodes.forEach((location, node) -> lock.link(location, node, lock.wanted(location)));
        directories.forEach(lock::linkDirectory);
        if (!lock.nested) {
            graph.requireWorkspaces();
            lock.nodes.values().forEach(graph::requireExtensions);
        }
        return lock.nodes.values();
    }

    private void add(ParsedValue field, Map<String, ParsedValue> directories) {
        String location = field.key();
        // npm resolves such a path, so that the entry could take the place of another one.
        if (NOT_PLAIN
                .matcher("/" + LEADING_PARENTS.matcher(location).replaceFirst("") + "/")
                .find()) {
            throw field.error("has a path that is not plain where a package name belongs");
        }
        String resolved = field.get("resolved").textOrNull();
        int modules = lastModules(location);
        LockNode node;
        if (modules < 0 && (resolved == null || location.isEmpty())) {
            directories.put(location, field);
            node = LockNode.ofProject(location, field.line());
            graph.keep(Kind.SETTING, node, field.get("npmExtensionHash"));
        } else {
            String alias = location.substring(modules < 0 ? location.lastIndexOf('/') + 1 : modules + MODULES.length());
            node = put(
                    location,
                    field,
                    field.get("link").isTrue()
                            ? EntryOrigins.project(alias, resolved == null ? "" : resolved)
                            : installed(EntryOrigins.name(alias, field), field));
            GraphBuilder.readCommands(node, field.get("bin"));
            node.followsShrinkwrap = field.has("hasShrinkwrap");
        }
        graph.keep(Kind.SCRIPTS, node, field.get("scripts"));
        graph.requireKnown(node, field, ENTRY);
    }

    private LockEntry installed(String alias, ParsedValue field) {
        String name = field.has("name") ? EntryOrigins.name(field.get("name").text(), field) : alias;
        LockEntry entry = entry(name, field)
                .restrictedTo(
                        EntryOrigins.platforms(field), field.get("optional").isTrue());
        ParsedValue patched = field.get("patched");
        if (patched.isAbsent()) {
            return entry;
        }
        String hash = patched.get("integrity").toString();
        graph.patches.add(new ProjectPatch(entry.name(), patched.get("path").text(), hash));
        return entry.toBuilder().patch(patched.get("path").text() + " " + hash).build();
    }

    private void addNested(ParsedValue parent, String prefix) {
        for (ParsedValue field : parent.get("dependencies").members()) {
            String location = prefix + MODULES + EntryOrigins.name(field.key(), field);
            boolean optional = field.get("optional").isTrue();
            LockNode node = put(
                    location,
                    field,
                    entry(field.key(), field).toBuilder().optional(optional).build());
            // The format does not say, and npm asks the registry.
            node.followsShrinkwrap = true;
            graph.requireKnown(node, field, NESTED_ENTRY);
            addNested(field, location + "/");
        }
    }

    /** Version 2 repeats its packages in the older form, and npm 6 installs those. */
    private void checkCopyForNpm6() {
        Set<List<String>> pinned = new HashSet<>();
        nodes.values().forEach(node -> pinned.add(pin(node.entry())));
        Deque<ParsedValue> queue = new ArrayDeque<>(document.get("dependencies").members());
        while (!queue.isEmpty()) {
            ParsedValue field = queue.remove();
            queue.addAll(field.get("dependencies").members());
            LockEntry entry = entry(field.key(), field);
            if (!entry.isOfProject() && field.has("version") && !pinned.contains(pin(entry))) {
                graph.unfollowed.add(new UnfollowedField(
                        Kind.UNKNOWN,
                        new LockNode(entry, field.line()),
                        "dependencies",
                        String.join(" ", pin(entry)) + ", which only npm 6 installs"));
            }
        }
    }

    private static List<String> pin(LockEntry entry) {
        return entry.isFromRegistry()
                ? List.of(entry.id(), entry.integrity())
                : List.of(entry.address().replaceFirst(".*[#/:]", ""));
    }

    private LockEntry entry(String name, ParsedValue field) {
        Selector spec = new Selector(name, field.get("version").textOr(""));
        if (spec.range().startsWith("npm:")) {
            spec = EntryOrigins.split(spec.range().substring("npm:".length()), field);
        }
        String resolved = field.get("resolved").textOrNull();
        String integrity = field.get("integrity").textOrNull();
        // npm 5 and 6 wrote false for an address that they had lost.
        if ("false".equals(resolved) && (nested || integrity != null)) {
            resolved = null;
        }
        if (spec.range().matches("(?s)https?://.*") && (nested || resolved == null)) {
            // npm 5 could write a tarball's address in place of its version, and the address then wins.
            return graph.entries.of(
                    spec.name(), EntryOrigins.versionIn(spec.name(), spec.range()), spec.range(), integrity);
        }
        String from = field.get("from").textOr("");
        String source = from.startsWith(name + "@") ? from.substring(name.length() + 1) : from;
        if (nested && resolved == null && integrity == null && !from.equals(name) && !Specifiers.isRegistry(source)) {
            resolved = Versions.isExact(spec.range()) ? source : null;
        }
        return graph.entries.of(spec.name(), spec.range(), resolved, integrity);
    }

    private LockNode put(String location, ParsedValue field, LockEntry entry) {
        LockNode node = new LockNode(entry, field.line());
        fields.put(location, field);
        nodes.put(location, node);
        return node;
    }

    private ParsedValue field(String location) {
        return Objects.requireNonNull(fields.get(location));
    }

    private List<Wanted> wanted(String location) {
        ParsedValue field = field(location);
        if (!nested) {
            return GraphBuilder.wanted(field, "peerDependencies", "dependencies", "optionalDependencies");
        }
        // Before version 1 there was no "requires", and nesting was the only record of a dependency.
        return GraphBuilder.wanted(field, document.has("lockfileVersion") ? "requires" : "dependencies");
    }

    private List<String> namedAsBundled(String location) {
        ParsedValue list = field(location).get("bundleDependencies");
        return list.isList() ? list.texts() : List.of();
    }

    private boolean isMarked(String location) {
        ParsedValue field = fields.get(location);
        return field != null && field.get(nested ? "bundled" : "inBundle").isTrue();
    }

    /**
     * npm does not go by an entry's mark. It takes from a tarball what the holder names as bundled, what lies inside
     * that, and what those need from the holder's directory. It downloads everything else.
     */
    private void findBundled() {
        Map<String, List<String>> marked =
                fields.keySet().stream().filter(this::isMarked).collect(Collectors.groupingBy(NpmLock::parent));
        for (String holder : marked.keySet()) {
            if (!nodes.containsKey(holder) || isMarked(holder)) {
                continue;
            }
            List<String> named =
                    nested ? wanted(holder).stream().map(Wanted::name).toList() : namedAsBundled(holder);
            Deque<String> queue = new ArrayDeque<>();
            named.forEach(name -> queue.add(holder + "/" + MODULES + name));
            while (!queue.isEmpty()) {
                String location = queue.remove();
                if (location.startsWith(holder + "/")
                        && isMarked(location)
                        && !bundled.contains(location)
                        && graph.isBundled(
                                entryAt(holder), location.substring(holder.length() + 1), entryAt(location))) {
                    bundled.add(location);
                    queue.addAll(marked.getOrDefault(location, List.of()));
                    wanted(location).forEach(wanted -> queue.add(find(location, wanted.name())));
                }
            }
        }
    }

    private LockEntry entryAt(String location) {
        return Objects.requireNonNull(nodes.get(location)).entry();
    }

    private void linkDirectory(String directory, ParsedValue copy) {
        // npm installs nothing for a directory outside the project.
        if (!directory.startsWith("..")) {
            List<Wanted> wanted = graph.wantedBy(directory)
                    .orElseGet(() -> GraphBuilder.wanted(
                            copy, "peerDependencies", "dependencies", "optionalDependencies", "devDependencies"));
            // The nested form keeps a workspace's own packages under its link.
            String location =
                    !nested || directory.isEmpty() ? directory : MODULES + graph.settings.field(directory, "name");
            link(location, graph.project(directory, copy.line()), wanted);
        }
    }

    private void link(String location, LockNode node, List<Wanted> dependencies) {
        ParsedValue field = fields.get(location);
        List<String> inside = field == null ? List.of() : namedAsBundled(location);
        for (Wanted wanted : dependencies) {
            String found = find(location, wanted.name());
            LockNode target = nodes.get(found);
            if (target != null && found.startsWith(location + "/")) {
                node.nested.add(wanted.name());
            }
            boolean settled = bundled.contains(found)
                    || inside.contains(wanted.name())
                    // The project gets its own workspace, whatever range it gives for that name.
                    || (location.isEmpty() && target != null && isWorkspace(target.entry()))
                    || (field != null && target != null && accepts(field, wanted.name(), target));
            if (settled) {
                graph.link(node, wanted.with(Need.NONE), target);
            } else {
                graph.linkIfSatisfied(node, wanted, target);
            }
            // npm cannot tell that an entry without an address still has a tag, and asks the registry again.
            if (!settled
                    && target != null
                    && Ranges.isTag(wanted.specifier())
                    && !field(found).has("resolved")) {
                node.unmet.add(
                        new UnmetDependency(wanted.name(), wanted.specifier(), wanted.need(), target.toString()));
            }
        }
    }

    private boolean isWorkspace(LockEntry entry) {
        return entry.isOfProject() && graph.settings.workspaces().contains(entry.address());
    }

    private static boolean accepts(ParsedValue field, String name, LockNode target) {
        String also = field.get("acceptDependencies").get(name).textOrNull();
        return also != null && SpecifierMatch.holds(also, target.entry());
    }

    private String find(String from, String name) {
        for (String directory = from; !directory.isEmpty(); ) {
            String location = directory + "/" + MODULES + name;
            if (fields.containsKey(location)) {
                return location;
            }
            directory = directory.substring(0, Math.max(0, directory.lastIndexOf('/')));
        }
        return MODULES + name;
    }

    /** Returns where the last {@code node_modules/} begins, or -1. */
    private static int lastModules(String location) {
        return ("/" + location).lastIndexOf("/" + MODULES);
    }

    private static String parent(String location) {
        return location.substring(0, Math.max(0, lastModules(location) - 1));
    }
}
