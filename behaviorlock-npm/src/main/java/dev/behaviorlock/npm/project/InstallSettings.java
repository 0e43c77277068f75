package dev.behaviorlock.npm.project;

import dev.behaviorlock.npm.manifest.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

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

    /** @param label gives a file's name in messages */
    public InstallSettings(ProjectDirectory directory, PackageManager manager, UnaryOperator<String> label) {
        this.directory = directory;
        this.manager = manager;
        this.label = label;
        this.manifest = file(ProjectDirectory.MANIFEST);
        if (manager == PackageManager.PNPM) {
            own.putAll(Values.object(manifest.get("pnpm")));
            own.putAll(file("pnpm-workspace.yaml"));
        } else if (manager == PackageManager.YARN_BERRY) {
            own.putAll(file(".yarnrc.yml"));
        } else {
            own.putAll(manifest);
            own.putAll(Values.object(manifest.get("workspaces")));
        }
        Map<String, String> direct = new HashMap<>();
        for (String kind : List.of("peerDependencies", "devDependencies", "dependencies", "optionalDependencies")) {
            direct.putAll(Values.stringFields(manifest.get(kind)));
        }
        this.overrides = new Overrides(manager, writtenOverrides(), direct);
    }

    private Map<String, Object> file(String path) {
        return SettingsSyntax.parse(directory.read(path), label.apply(path));
    }

    /** Returns the package.json of the project, for an empty path, or of one of its directories. */
    public Optional<Map<String, Object>> manifest(String path) {
        String file = (path.isEmpty() ? "" : path + "/") + ProjectDirectory.MANIFEST;
        return directory.read(file) == null ? Optional.empty() : Optional.of(file(file));
    }

    /** Returns the directories of the workspaces that share the project's lockfile. */
    public List<String> workspaces() {
        Object written = manifest.get("workspaces");
        List<String> patterns = Values.strings(Values.object(written).getOrDefault("packages", written));
        if (manager == PackageManager.PNPM) {
            Object shared =
                    own.getOrDefault("sharedWorkspaceLockfile", file(".npmrc").get("shared-workspace-lockfile"));
            patterns = String.valueOf(shared).equals("false") ? List.of() : Values.strings(own.get("packages"));
        }
        Predicate<String> selected = path -> false;
        Predicate<String> excluded = path -> false;
        for (String pattern : patterns) {
            if (pattern.startsWith("!")) {
                Pattern glob = glob(pattern.substring(1));
                excluded = excluded.or(path ->
                        glob.matcher(path).matches() || glob.matcher(path + "/").matches());
            } else {
                selected = selected.or(glob(pattern).asMatchPredicate());
            }
        }
        return patterns.isEmpty()
                ? List.of()
                : directory.manifestDirectories().stream()
                        .filter(selected.and(excluded.negate()))
                        .sorted()
                        .toList();
    }

    private static Pattern glob(String written) {
        String trimmed = written.replaceFirst("^\\./", "").replaceFirst("/$", "");
        boolean balanced = trimmed.matches("[^{},]*(\\{[^{}]*}[^{},]*)*");
        return Pattern.compile(Pattern.compile("\\*\\*/|\\*\\*+|\\W")
                .matcher(trimmed)
                .replaceAll(token -> Matcher.quoteReplacement(
                        switch (token.group()) {
                            case "**/" -> "(?:.*/)?";
                            case "*" -> "[^/]*";
                            case "{" -> balanced ? "(?:" : "\\{";
                            case "," -> balanced ? "|" : ",";
                            case "}" -> balanced ? ")" : "\\}";
                            default -> token.group().startsWith("**") ? ".*" : Pattern.quote(token.group());
                        })));
    }

    public Overrides overrides() {
        return overrides;
    }

    /** Returns the overrides by their keys as written, which is how pnpm and bun copy them into a lockfile. */
    public Map<String, Object> writtenOverrides() {
        Map<String, Object> resolutions = Values.object(manifest.get("resolutions"));
        Map<String, Object> named = Values.object(own.get("overrides"));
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
        Object entries = Values.object(own.get("catalogs"))
                .getOrDefault(catalog, catalog.equals("default") ? own.get("catalog") : null);
        return Values.stringFields(entries).getOrDefault(name, written);
    }

    /** Returns what {@code packageExtensions} adds to a package under {@code dependencies} or another such field. */
    public Map<String, String> extensions(String name, String version, String kind) {
        Map<String, String> added = new TreeMap<>();
        Values.object(own.get("packageExtensions")).forEach((key, extension) -> {
            Overrides.Selector selector = Overrides.Selector.of(key);
            if (selector.name().equals(name) && (selector.range().equals("*") || selector.covers(version))) {
                added.putAll(Values.stringFields(Values.object(extension).get(kind)));
            }
        });
        return added;
    }

    /** Returns the path of each patch by the package that it is for, such as {@code debug@2.6.9}. */
    public Map<String, String> patches() {
        return manager == PackageManager.YARN_CLASSIC ? Map.of() : Values.stringFields(own.get("patchedDependencies"));
    }

    /** Returns pnpm's {@code configDependencies}. */
    public Map<String, Object> configDependencies() {
        return Values.object(own.get("configDependencies"));
    }

    /** Whether the project tells npm not to install peers. */
    public boolean leavesOutPeers() {
        return "true".equals(file(".npmrc").get("legacy-peer-deps"));
    }

    public List<ManagerHook> hooks() {
        List<ManagerHook> hooks = new ArrayList<>(ManagerHook.among(file(".npmrc")));
        hooks.addAll(ManagerHook.among(
                switch (manager) {
                    case NPM -> Map.of();
                    case PNPM, YARN_BERRY -> own;
                    case YARN_CLASSIC -> file(".yarnrc");
                    case BUN ->
                        Values.object(Values.object(file("bunfig.toml").get("install"))
                                .get("security"));
                }));
        String pinned = Values.string(manifest.get("packageManager"));
        if (pinned.contains("://")) {
            hooks.add(new ManagerHook("packageManager", pinned));
        }
        return hooks;
    }

    /** Returns the registries that the project's files name, with no variable filled in. */
    public ManagerRegistries registries() {
        return new ManagerRegistries(manager, this::file);
    }
}
