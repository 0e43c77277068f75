package dev.behaviorlock.npm.project;

import dev.behaviorlock.npm.manifest.NpmJson;
import dev.behaviorlock.npm.tree.Ranges;
import dev.behaviorlock.npm.tree.Versions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What a project's own files say about installing its dependencies with one package manager. */
public final class InstallSettings {
    private static final String CATALOG = "catalog:";

    private final ProjectDirectory directory;
    private final PackageManager manager;
    private final UnaryOperator<String> label;
    private final Map<String, Object> manifest;

    /** The manager's own file. pnpm up to version 10 also reads the {@code pnpm} field of package.json. */
    private final Map<String, Object> own = new HashMap<>();

    private final Overrides overrides;
    private @Nullable List<String> workspaces;

    /** @param label gives a file's name in messages */
    public InstallSettings(ProjectDirectory directory, PackageManager manager, UnaryOperator<String> label) {
        this.directory = directory;
        this.manager = manager;
        this.label = label;
        this.manifest = manifest("").orElse(Map.of());
        if (manager == PackageManager.PNPM) {
            own.putAll(NpmJson.object(manifest, "pnpm"));
            own.putAll(file("pnpm-workspace.yaml"));
        } else if (manager == PackageManager.YARN_BERRY) {
            own.putAll(file(".yarnrc.yml"));
        } else {
            own.putAll(manifest);
            own.putAll(NpmJson.object(manifest, "workspaces"));
        }
        Map<String, String> direct = new HashMap<>();
        for (String kind : List.of("peerDependencies", "devDependencies", "dependencies", "optionalDependencies")) {
            direct.putAll(NpmJson.stringFields(manifest, kind));
        }
        this.overrides = new Overrides(manager, writtenOverrides(), direct);
    }

    public Map<String, Object> npmrc() {
        return file(".npmrc");
    }

    private Map<String, Object> file(String path) {
        return SettingsSyntax.parse(directory.read(path), label.apply(path));
    }

    /** Returns the package.json of the project, for an empty path, or of one of its directories. */
    public Optional<Map<String, Object>> manifest(String path) {
        String prefix = path.isEmpty() ? "" : path + "/";
        return ProjectDirectory.MANIFESTS.stream()
                .filter(name -> manager == PackageManager.PNPM || name.equals(ProjectDirectory.MANIFEST))
                .filter(name -> directory.read(prefix + name) != null)
                .findFirst()
                .map(name -> file(prefix + name));
    }

    /** Returns a text field of a directory's package.json, or nothing. */
    public String field(String path, String name) {
        return NpmJson.string(manifest(path).orElse(Map.of()), name);
    }

    /** Returns the directories of the workspaces that share the project's lockfile. */
    public synchronized List<String> workspaces() {
        if (workspaces == null) {
            workspaces = findWorkspaces();
        }
        return workspaces;
    }

    /** Returns the test for a workspace's directory, whether or not it has a lockfile of its own. */
    public Predicate<String> workspacePatterns() {
        return WorkspacePatterns.selecting(writtenPatterns(), manager);
    }

    private List<String> writtenPatterns() {
        return manager == PackageManager.PNPM ? NpmJson.strings(own, "packages") : workspacePatterns(manifest);
    }

    private List<String> findWorkspaces() {
        if (writtenPatterns().isEmpty()
                || (manager == PackageManager.PNPM && isOff("sharedWorkspaceLockfile", "shared-workspace-lockfile"))) {
            return List.of();
        }
        Predicate<String> selected = workspacePatterns();
        List<Predicate<String>> nested = new ArrayList<>();
        List<String> found = new ArrayList<>();
        // Sorted, a directory comes before those inside it.
        for (String path : new TreeSet<>(directory.manifestDirectories())) {
            if (selected.test(path) || nested.stream().anyMatch(inner -> inner.test(path))) {
                found.add(path);
                // Since Yarn 2 a workspace can have workspaces of its own.
                if (manager == PackageManager.YARN_BERRY) {
                    Predicate<String> inner = WorkspacePatterns.selecting(
                            workspacePatterns(manifest(path).orElse(Map.of())), manager);
                    nested.add(below -> below.startsWith(path + "/") && inner.test(below.substring(path.length() + 1)));
                }
            }
        }
        return List.copyOf(found);
    }

    private static List<String> workspacePatterns(Map<String, Object> manifest) {
        Object written = manifest.get("workspaces");
        return NpmJson.strings(NpmJson.object(written).getOrDefault("packages", written));
    }

    private boolean isOff(String ownName, String npmrcName) {
        return String.valueOf(own.getOrDefault(ownName, npmrc().get(npmrcName))).equals("false");
    }

    /** Returns the package manager that package.json asks for, such as {@code pnpm@10.1.0}, or nothing. */
    public String pinnedManager() {
        return pinnedManagers().stream().findFirst().orElse("");
    }

    /**
     * Returns all that {@code packageManager} and then {@code devEngines} ask for with a version. A range that only admits the
     * version in {@code packageManager} asks for nothing more.
     */
    public List<String> pinnedManagers() {
        String field = NpmJson.string(manifest, "packageManager");
        List<String> pinned =
                new ArrayList<>(field.indexOf('@', 1) > 0 || field.contains(":") ? List.of(field) : List.of());
        Object engines = NpmJson.at(manifest, "devEngines", "packageManager");
        for (Object engine : engines instanceof List<?> several ? several : Collections.singletonList(engines)) {
            String name = NpmJson.string(engine, "name") + "@";
            String version = NpmJson.string(engine, "version");
            String inField = field.startsWith(name) ? field.substring(name.length()) : "";
            if (!version.isEmpty() && !(Versions.isExact(inField) && Ranges.includes(version, inField))) {
                pinned.add(name + version);
            }
        }
        return pinned;
    }

    public Overrides overrides() {
        return overrides;
    }

    /** Returns the overrides by their keys as written, which is how pnpm and bun copy them into a lockfile. */
    public Map<String, Object> writtenOverrides() {
        Map<String, Object> resolutions = NpmJson.object(manifest, "resolutions");
        Map<String, Object> named = NpmJson.object(own, "overrides");
        return switch (manager) {
            case NPM -> named;
            case YARN_CLASSIC, YARN_BERRY -> resolutions;
            case BUN -> own.containsKey("overrides") ? named : resolutions;
            case PNPM -> {
                Map<String, Object> both = new LinkedHashMap<>(resolutions);
                both.putAll(named);
                yield both;
            }
        };
    }

    /** Returns what a {@code catalog:} specifier stands for, and any other unchanged. */
    public String specifier(String name, String written) {
        if (!written.startsWith(CATALOG)) {
            return written;
        }
        String catalog = written.equals(CATALOG) ? "default" : written.substring(CATALOG.length());
        Object entries = NpmJson.object(own, "catalogs")
                .getOrDefault(catalog, catalog.equals("default") ? own.get("catalog") : null);
        return NpmJson.stringFields(entries).getOrDefault(name, written);
    }

    /** Returns what {@code packageExtensions} adds to a package under {@code dependencies} or another such field. */
    public Map<String, String> extensions(String name, String version, String kind) {
        Map<String, String> added = new TreeMap<>();
        NpmJson.object(own, "packageExtensions").forEach((key, extension) -> {
            Overrides.Selector selector = Overrides.Selector.of(key);
            if (selector.name().equals(name) && (selector.range().equals("*") || selector.covers(version))) {
                added.putAll(NpmJson.stringFields(extension, kind));
            }
        });
        return added;
    }

    /** Returns the path of each patch by the package that it is for, such as {@code debug@2.6.9}. */
    public Map<String, String> patches() {
        return manager == PackageManager.YARN_CLASSIC ? Map.of() : NpmJson.stringFields(own, "patchedDependencies");
    }

    /** Returns pnpm's {@code configDependencies}. */
    public Map<String, Object> configDependencies() {
        return NpmJson.object(own, "configDependencies");
    }

    /** Whether the project tells npm or pnpm not to install peers. */
    public boolean leavesOutPeers() {
        return manager == PackageManager.PNPM
                ? isOff("autoInstallPeers", "auto-install-peers")
                : "true".equals(npmrc().get("legacy-peer-deps"));
    }

    public List<ManagerHook> hooks() {
        List<ManagerHook> hooks = new ArrayList<>(ManagerHook.among(npmrc()));
        hooks.addAll(ManagerHook.among(
                switch (manager) {
                    case NPM -> Map.of();
                    case PNPM, YARN_BERRY -> own;
                    case YARN_CLASSIC -> file(".yarnrc");
                    case BUN -> NpmJson.object(file("bunfig.toml"), "install", "security");
                }));
        return hooks;
    }

    /** Returns the registries that the project's files name, with no variable filled in. */
    public ManagerRegistries registries() {
        return new ManagerRegistries(manager, this::file);
    }
}
