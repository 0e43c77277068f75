package dev.behaviorlock.npm.lockfile;

import dev.behaviorlock.npm.lockfile.UnmetDependency.Need;
import dev.behaviorlock.npm.manifest.Manifest;
import dev.behaviorlock.npm.manifest.NpmJson;
import dev.behaviorlock.npm.manifest.Specifiers;
import dev.behaviorlock.npm.project.InstallSettings;
import dev.behaviorlock.npm.project.Overrides;
import dev.behaviorlock.npm.project.PackageManager;
import dev.behaviorlock.npm.syntax.ParsedValue;
import dev.behaviorlock.npm.tree.PackageNames;
import dev.behaviorlock.npm.tree.Ranges;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What the readers of all formats share while they read one lockfile, and what they collect beside its nodes. */
final class GraphBuilder {
    final LockfileFormat format;
    final EntryOrigins entries;
    final InstallSettings settings;
    final List<LockNode> projects = new ArrayList<>();
    final List<UnfollowedField> unfollowed = new ArrayList<>();
    final Set<BundleClaim> bundleClaims = new LinkedHashSet<>();
    final List<ProjectPatch> patches = new ArrayList<>();

    int version;
    private final Set<BundleClaim> refuted;
    final Set<String> knownDirectories = new HashSet<>();

    /** A dependency as a manifest or an entry declares it. */
    record Wanted(String name, String specifier, Need need) {
        Wanted with(Need other) {
            return new Wanted(name, specifier, other);
        }
    }

    GraphBuilder(LockfileFormat format, EntryOrigins entries, InstallSettings settings, Set<BundleClaim> refuted) {
        this.format = format;
        this.entries = entries;
        this.settings = settings;
        this.refuted = refuted;
    }

    /** Returns the words of a list that is written as one text. */
    static Set<String> names(String words) {
        return Set.of(words.strip().split("\\s+", -1));
    }

    /** Keeps every member of a mapping that is not known, so that a change of it can be reported. */
    void requireKnown(LockNode owner, ParsedValue mapping, Set<String> known) {
        for (ParsedValue member : mapping.members()) {
            if (!known.contains(member.key())) {
                keepUnknown(owner, member);
            }
        }
    }

    void keepUnknown(LockNode owner, ParsedValue field) {
        keep(UnfollowedField.Kind.UNKNOWN, owner, field);
    }

    void keep(UnfollowedField.Kind kind, LockNode owner, ParsedValue field) {
        if (!field.isAbsent()) {
            unfollowed.add(new UnfollowedField(
                    kind, new LockNode(owner.entry(), field.line()), field.key(), field.toString()));
        }
    }

    /** Whether a package counts as inside its holder's tarball: it does until that tarball has shown otherwise. */
    boolean isBundled(LockEntry holder, String path, LockEntry bundled) {
        BundleClaim claim = new BundleClaim(holder.locked(), path, bundled);
        if (holder.isFromRegistry() && !refuted.contains(claim)) {
            bundleClaims.add(claim);
        }
        return !holder.isOfProject() && !refuted.contains(claim);
    }

    /** Returns the dependencies in an entry. One that is both required and optional is optional. */
    static List<Wanted> wanted(ParsedValue entry, String... kinds) {
        Map<String, Wanted> wanted = new LinkedHashMap<>();
        for (String kind : kinds) {
            for (ParsedValue dependency : entry.get(kind).members()) {
                Need need = kind.equals("peerDependencies") ? needOfPeer(entry, dependency.key()) : Need.of(kind);
                String name = EntryOrigins.name(dependency.key(), dependency);
                wanted.put(name, new Wanted(name, dependency.isText() ? dependency.text() : "*", need));
            }
        }
        return List.copyOf(wanted.values());
    }

    private static Need needOfPeer(ParsedValue entry, String name) {
        return entry.get("peerDependenciesMeta").get(name).get("optional").isTrue() ? Need.NONE : Need.PEER;
    }

    /** Returns what a directory's package.json asks for, which counts for more than the lockfile's copy of it. */
    Optional<List<Wanted>> wantedBy(String directory) {
        knownDirectories.add(directory);
        return settings.manifest(directory).map(fields -> {
            Map<String, Wanted> wanted = new LinkedHashMap<>();
            // Of a name in two lists npm takes the development one, and the others the one for production.
            List<String> kinds = format.manager() == PackageManager.NPM
                    ? List.of("dependencies", "optionalDependencies", "devDependencies")
                    : List.of("devDependencies", "dependencies", "optionalDependencies");
            if (format == LockfileFormat.NPM || format == LockfileFormat.PNPM || format == LockfileFormat.BUN) {
                Manifest manifest = new Manifest(fields);
                manifest.peerDependencies()
                        .forEach((name, range) -> wanted.put(
                                name, new Wanted(name, range, manifest.isOptionalPeer(name) ? Need.NONE : Need.PEER)));
            }
            for (String kind : kinds) {
                NpmJson.stringFields(fields, kind)
                        .forEach((name, written) ->
                                wanted.put(name, new Wanted(name, settings.specifier(name, written), Need.of(kind))));
            }
            // npm skips this key, which people use for a comment.
            wanted.remove("//");
            return List.copyOf(wanted.values());
        });
    }

    /** An install chooses all that a workspace needs if the lockfile does not know of it. */
    void requireWorkspaces() {
        for (String directory : settings.workspaces()) {
            if (!knownDirectories.contains(directory)) {
                LockNode workspace = project(directory, 1);
                wantedBy(directory).orElse(List.of()).forEach(wanted -> link(workspace, wanted, null));
            }
        }
    }

    /** npm and pnpm write what {@code packageExtensions} adds into the entries, or else add it when they install. */
    void requireExtensions(LockNode node) {
        for (String kind : List.of("dependencies", "optionalDependencies")) {
            settings.extensions(node.entry().name(), node.entry().version(), kind)
                    .forEach((name, range) -> {
                        if (!node.listed.contains(name)) {
                            link(node, new Wanted(name, range, Need.of(kind)), null);
                        }
                    });
        }
    }

    LockNode project(String directory, int line) {
        LockNode project = LockNode.ofProject(directory, line);
        projects.add(project);
        return project;
    }

    /** Returns the specifier that the project's overrides certainly put in a dependency's place. */
    Optional<String> override(LockNode node, Wanted wanted, @Nullable LockNode locked) {
        LockEntry parent = node.entry();
        String version = locked == null ? "" : locked.entry().version();
        return settings.overrides()
                .certain(parent.name(), parent.version(), wanted.name(), wanted.specifier(), version)
                .map(specifier -> settings.specifier(wanted.name(), specifier));
    }

    /** Records a dependency of a format whose package manager takes the lockfile's word for what satisfies it. */
    void link(LockNode node, Wanted wanted, @Nullable LockNode target) {
        node.listed.add(wanted.name());
        if (target != null) {
            node.link(wanted.name(), target);
            if (wanted.need() == Need.REQUIRED) {
                node.required.add(wanted.name());
            }
        } else if (wanted.need() != Need.NONE
                && !settings.overrides().possible(wanted.name()).contains("-")) {
            node.unmet.add(new UnmetDependency(wanted.name(), shown(wanted.specifier()), wanted.need(), ""));
        }
    }

    /** Records a dependency that the package manager chooses again unless its entry is what is asked for. */
    void linkIfSatisfied(LockNode node, Wanted wanted, @Nullable LockNode target) {
        link(node, wanted, target);
        if (target == null || wanted.need() == Need.NONE) {
            return;
        }
        String asked = override(node, wanted, target).orElse(wanted.specifier());
        // Yarn 1 leaves the project's own dependencies as they are, whatever its resolutions say.
        boolean kept = format == LockfileFormat.YARN_CLASSIC && node.entry().isOfProject();
        if (!satisfies(wanted.name(), kept ? wanted.specifier() : asked, target.entry())
                && settings.overrides().possible(wanted.name()).stream()
                        .noneMatch(specifier -> satisfies(wanted.name(), specifier, target.entry()))) {
            node.unmet.add(new UnmetDependency(wanted.name(), shown(asked), wanted.need(), target.toString()));
        }
    }

    /** pnpm and bun ask the registry what a tag stands for, unless the lockfile was written for that very tag. */
    void requireSameTag(LockNode project, Wanted wanted, ParsedValue copy) {
        LockNode locked = project.dependencies().get(wanted.name());
        if (locked != null
                && wanted.need() != Need.NONE
                && copy.isText()
                && Specifiers.isRegistry(wanted.specifier())
                && Ranges.isTag(SpecifierMatch.range(wanted.specifier()))
                && !copy.text().equals(wanted.specifier())
                && !copy.text().startsWith("catalog:")
                && settings.overrides().possible(wanted.name()).isEmpty()) {
            project.unmet.add(new UnmetDependency(wanted.name(), wanted.specifier(), wanted.need(), locked.toString()));
        }
    }

    private boolean satisfies(String name, String specifier, LockEntry entry) {
        if (entry.isOfProject()) {
            return isMetByDirectory(specifier, entry.address());
        }
        // npm and Yarn keep an entry of another name where the version fits. pnpm and bun fetch the name asked for.
        boolean byName = (format == LockfileFormat.PNPM || format == LockfileFormat.BUN)
                && entry.isFromRegistry()
                && Specifiers.isRegistry(specifier);
        return SpecifierMatch.holds(specifier, entry)
                && (!byName || entry.name().equals(Specifiers.target(name, specifier)));
    }

    /** A workspace stands for a dependency only while its version fits. Otherwise the registry's namesake does. */
    boolean isMetByDirectory(String specifier, String directory) {
        return SpecifierMatch.holdsForDirectory(specifier, settings.field(directory, "version"));
    }

    private static String shown(String specifier) {
        return EntryOrigins.withoutCredentials(specifier);
    }

    /** Reads the {@code bin} of an entry as that of a manifest. */
    static void readCommands(LockNode node, ParsedValue bin) {
        if (!bin.isAbsent()) {
            node.commands.putAll(new Manifest(Map.of("name", node.entry().name(), "bin", bin.plain())).bins());
        }
    }

    /** pnpm and bun copy the overrides into the lockfile, and resolve again when the project has others. */
    void requireOverrides(ParsedValue copy) {
        LockNode project = project("", copy.line());
        NpmJson.stringFields(settings.writtenOverrides()).forEach((key, specifier) -> {
            ParsedValue copied = copy.members().stream()
                    .filter(member -> key.equals(member.key()) || key.equals("**/" + member.key()))
                    .findFirst()
                    .orElse(null);
            boolean indirect = specifier.startsWith("$") || specifier.contains(":");
            // bun copies only the overrides that name one package, and knows no others.
            boolean ignored = format == LockfileFormat.BUN && !PackageNames.isName(key.replaceFirst("^\\*\\*/", ""));
            if (copied == null ? !ignored : !indirect && !copied.toString().equals(specifier)) {
                project.unmet.add(new UnmetDependency(
                        key,
                        shown(specifier),
                        Need.REQUIRED,
                        copied == null ? "no such override" : shown(copied.toString())));
            }
        });
    }

    /** Adds the patches that the project's settings or the lockfile's {@code patchedDependencies} name. */
    void readPatches(ParsedValue listed) {
        Map<String, String> paths = new TreeMap<>(settings.patches());
        for (ParsedValue patch : listed.members()) {
            // pnpm 11 gives the hash alone, bun the path alone, and pnpm before 11 both.
            boolean hashOnly = format == LockfileFormat.PNPM && !patch.isMapping();
            String path = hashOnly ? "" : (patch.isMapping() ? patch.get("path") : patch).toString();
            String hash = format == LockfileFormat.BUN ? "" : (hashOnly ? patch : patch.get("hash")).toString();
            String name = Overrides.Selector.of(patch.key()).name();
            patches.add(new ProjectPatch(name, hashOnly ? paths.getOrDefault(patch.key(), "") : path, hash));
        }
        paths.forEach((key, path) -> {
            if (patches.stream().noneMatch(patch -> patch.path().equals(path))) {
                patches.add(new ProjectPatch(Overrides.Selector.of(key).name(), path, ""));
            }
        });
    }

    /** pnpm and Yarn install another platform's package too, if the project cannot do without it. */
    void installWhatIsRequired(Collection<LockNode> roots) {
        LockNode.reachable(roots, LockNode::requiredDependencies)
                .forEach(node -> node.change(entry -> entry.optional(false)));
    }
}
