package dev.behaviorlock.npm.approve;

import dev.behaviorlock.common.files.TextFiles;
import dev.behaviorlock.npm.approve.Approvals.Dialect;
import dev.behaviorlock.npm.lockfile.LockEntry;
import dev.behaviorlock.npm.lockfile.Lockfile;
import dev.behaviorlock.npm.manifest.NpmJson;
import dev.behaviorlock.npm.project.InstallSettings;
import dev.behaviorlock.npm.project.PackageManager;
import dev.behaviorlock.npm.project.ProjectDirectory;
import dev.behaviorlock.npm.review.ProjectFiles;
import dev.behaviorlock.npm.syntax.DocumentException;
import dev.behaviorlock.npm.syntax.SettingsFile;
import dev.behaviorlock.npm.tree.PackagePaths;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds the file and the setting that a project's package manager obeys, which depend on its version and workspace. */
public final class ApprovalsFinder {
    private static final String MANIFEST = "package.json";
    private static final String PNPM_WORKSPACE = "pnpm-workspace.yaml";
    private static final String ALLOW_BUILDS = "allowBuilds";
    private static final String ONLY_BUILT = "onlyBuiltDependencies";
    private static final String NEVER_BUILT = "neverBuiltDependencies";

    /** Each of these decides in pnpm 10 which scripts run, and which of two wins depends on the command. */
    private static final List<String> PNPM_SETTINGS =
            List.of(ALLOW_BUILDS, ONLY_BUILT, NEVER_BUILT, ONLY_BUILT + "File");

    private final Lockfile lockfile;
    private final Map<String, String> environment;
    private final PackageManager manager;
    private final boolean onDisk;
    private final Path project;
    private final Path root;
    private final InstallSettings settings;
    private final Map<String, String> npmrc;
    private final List<String> caveats = new ArrayList<>();

    /** A setting of pnpm, in package.json or in pnpm-workspace.yaml. */
    private record PnpmSetting(SettingsFile file, String name) {
        List<String> path(String setting) {
            return file.path().endsWith(MANIFEST) ? List.of("pnpm", setting) : List.of(setting);
        }

        boolean isReadBy(ManagerVersion version) {
            boolean inFile = file.path().endsWith(MANIFEST) ? version.isBefore("11.0.0") : !version.isBefore("10.5.0");
            return inFile && (name.equals(ALLOW_BUILDS) ? !version.isBefore("10.26.0") : version.isBefore("11.0.0"));
        }

        @Override
        public String toString() {
            return name + " in " + file.path();
        }
    }

    ApprovalsFinder(Lockfile lockfile, ProjectFiles side, Map<String, String> environment) {
        this.onDisk = side.directory() != null;
        this.lockfile = lockfile;
        this.environment = environment;
        this.project = Objects.requireNonNullElse(side.directory(), Path.of(""));
        this.manager = lockfile.format().manager();
        this.root = workspaceRoot();
        this.settings = onDisk ? settingsIn(root) : lockfile.settings();
        this.npmrc = NpmJson.stringFields(settings.npmrc());
    }

    /** Returns the test for a package whose scripts are denied, and which the exact package manager in package.json then does not run. */
    public static Predicate<LockEntry> obeyedDenials(ProjectFiles side, Lockfile lockfile) {
        // Above a project in a commit there may be a workspace, whose settings are not read.
        boolean isNested = side.directory() == null && side.lockfile().contains("/");
        if (isNested
                || !ManagerVersion.EXACT
                        .matcher(lockfile.settings().pinnedManager())
                        .matches()) {
            return entry -> false;
        }
        try {
            return new ApprovalsFinder(lockfile, side, Map.of())
                    .find(new NpmLockEntries(lockfile.format(), side))
                    .certainDenials();
        } catch (NoApprovalsException | DocumentException e) {
            return entry -> false;
        }
    }

    private SettingsFile file(String name) {
        Optional<byte[]> committed =
                Optional.ofNullable(onDisk ? null : lockfile.directory().read(name));
        return onDisk
                ? new SettingsFile(root.resolve(name))
                : new SettingsFile(Path.of(name), committed.map(TextFiles::decode));
    }

    /** Returns the nearest directory above a project that names it as a workspace, or else the project itself. */
    private Path workspaceRoot() {
        String declaration = manager == PackageManager.PNPM ? PNPM_WORKSPACE : MANIFEST;
        // To Yarn, a directory with a lockfile is a project of its own.
        Path start = manager == PackageManager.YARN_BERRY ? null : project.getParent();
        for (Path above = start; above != null; above = above.getParent()) {
            String path = PackagePaths.relative(above, project);
            if (Files.isRegularFile(above.resolve(declaration))
                    && settingsIn(above).workspacePatterns().test(path)) {
                return above;
            }
        }
        return project;
    }

    private InstallSettings settingsIn(Path directory) {
        return new InstallSettings(ProjectDirectory.onDisk(directory), manager, name -> directory + "/" + name);
    }

    /** @throws NoApprovalsException if there is no such place, or the package manager would not go by it */
    Approvals find(NpmLockEntries npmEntries) {
        SettingsFile manifest = file(MANIFEST);
        String pinned = settings.pinnedManager().replaceFirst("(?s)@.*", "");
        if (!pinned.isEmpty() && !manager.name().toLowerCase(Locale.ROOT).startsWith(pinned)) {
            throw new NoApprovalsException("package.json asks for " + pinned + ", which does not install from "
                    + lockfile.file() + ". Name its own lockfile.");
        }
        if (!root.equals(project) && manager != PackageManager.PNPM) {
            throw new NoApprovalsException(
                    "this is a workspace of " + root + ", which is installed from there. Run this there.");
        }
        return switch (manager) {
            case NPM -> npm(manifest, npmEntries);
            case PNPM -> pnpm(manifest);
            case YARN_BERRY -> yarn(manifest);
            case BUN -> bun(manifest);
            case YARN_CLASSIC ->
                throw new NoApprovalsException(
                        "Yarn 1 runs every install script, and has no place for approvals. A later Yarn has one.");
        };
    }

    private Approvals approvals(DecisionTable table, Dialect dialect) {
        return new Approvals(table, dialect, Map.of(), !root.equals(project), caveats);
    }

    private Approvals npm(SettingsFile manifest, NpmLockEntries entries) {
        Optional<ManagerVersion> version = ManagerVersion.find("npm", settings, project, environment);
        if (version.isEmpty()) {
            caveats.add(
                    "Before version 12, npm also runs the scripts that are undecided, and before 11.16 the denied ones.");
        } else if (version.get().isBefore("11.16.0")) {
            throw new NoApprovalsException(
                    version.get() + " runs every install script. Use npm 11.16 or later, and name it"
                            + " under packageManager in package.json.");
        } else if (version.get().isBefore("12.0.0")) {
            caveats.add(version.get() + " also runs the scripts that are undecided. npm 12 does not.");
        }
        requireOff(npmrc.get("dangerously-allow-all-scripts"), "dangerously-allow-all-scripts in .npmrc");
        noteIgnoreScripts(npmrc.get("ignore-scripts"));
        if (npmrc.containsKey("allow-scripts")) {
            caveats.add("The names under allow-scripts in .npmrc are not shown as approved, and npm ignores them once"
                    + " package.json has allowScripts.");
        }
        DecisionTable table = new DecisionTable.Mapping(manifest, List.of("allowScripts"), List.of());
        return new Approvals(table, Dialect.DENIAL_WINS, entries.addresses(), false, caveats);
    }

    private static void requireOff(@Nullable String value, String setting) {
        if ("true".equalsIgnoreCase(value)) {
            throw new NoApprovalsException("with " + setting + ", every script runs. Remove that setting.");
        }
    }

    private void noteIgnoreScripts(@Nullable String value) {
        if ("true".equalsIgnoreCase(value)) {
            caveats.add("The project is set to ignore scripts, so an install skips the approved ones too.");
        }
    }

    private Approvals yarn(SettingsFile manifest) {
        String enabled = file(".yarnrc.yml").scalar(List.of("enableScripts"));
        if (!enabled.equals("false")) {
            caveats.add(
                    enabled.isEmpty()
                            ? "Older releases of Yarn also run undecided scripts, unless .yarnrc.yml has enableScripts: false."
                            : ".yarnrc.yml sets enableScripts, so Yarn also runs undecided scripts. Set it to false.");
        }
        return approvals(
                new DecisionTable.Mapping(manifest, List.of("dependenciesMeta"), List.of("built")),
                Dialect.VERSION_WINS);
    }

    private Approvals bun(SettingsFile manifest) {
        List<String> trusted = List.of("trustedDependencies");
        for (String member : settings.workspaces()) {
            if (settings.manifest(member).orElse(Map.of()).containsKey("trustedDependencies")) {
                throw new NoApprovalsException("bun also obeys trustedDependencies in " + member
                        + "/package.json. Move those names to the root's package.json.");
            }
        }
        caveats.add("bun approves a name, not a version: every later version runs too, and there is no pin to renew.");
        caveats.add(
                "bun runs the scripts of a list of its own until package.json has trustedDependencies, and from then on only the approved ones.");
        return approvals(new DecisionTable.Lists(manifest, trusted, List.of("ignoreScripts")), Dialect.NAMES_ONLY);
    }

    private Approvals pnpm(SettingsFile manifest) {
        SettingsFile workspace = file(PNPM_WORKSPACE);
        ManagerVersion version = pnpmVersion(workspace);
        caveats.add("The place for decisions was chosen for " + version + ".");
        refuseWhatOverrides(version, workspace);
        noteIgnoreScripts(npmrc.getOrDefault("ignore-scripts", workspace.scalar(List.of("ignoreScripts"))));
        List<PnpmSetting> obeyed = new ArrayList<>();
        for (SettingsFile file : List.of(workspace, manifest)) {
            for (String name : PNPM_SETTINGS) {
                PnpmSetting setting = new PnpmSetting(file, name);
                if (file.has(setting.path(name)) && setting.isReadBy(version)) {
                    obeyed.add(setting);
                } else if (file.has(setting.path(name))) {
                    caveats.add("It ignores " + setting
                            + ". Record its decisions with --write and --deny, then remove it.");
                }
            }
        }
        if (obeyed.size() > 1) {
            throw new NoApprovalsException("the project has both " + obeyed.get(0) + " and " + obeyed.get(1)
                    + ", and one can override the other. Keep the first alone.");
        }
        // Failing that, the newest setting that this release reads. A list is no reason to begin a workspace file.
        obeyed.add(new PnpmSetting(workspace, ALLOW_BUILDS));
        obeyed.add(new PnpmSetting(Files.exists(workspace.path()) ? workspace : manifest, ONLY_BUILT));
        obeyed.removeIf(setting -> !setting.isReadBy(version));
        return pnpm(version, obeyed.isEmpty() ? new PnpmSetting(manifest, ONLY_BUILT) : obeyed.get(0));
    }

    private void refuseWhatOverrides(ManagerVersion version, SettingsFile workspace) {
        if (!root.equals(project) && Files.exists(project.resolve(PNPM_WORKSPACE))) {
            throw new NoApprovalsException("pnpm obeys " + workspace.path() + " when it is run there, and "
                    + project.resolve(PNPM_WORKSPACE) + " when it is run here. Remove the second.");
        }
        requireOff(workspace.scalar(List.of("dangerouslyAllowAllBuilds")), "dangerouslyAllowAllBuilds");
        // Later releases read no settings from .npmrc and package.json.
        if (version.isBefore("11.0.0")) {
            requireOff(npmrc.get("dangerously-allow-all-builds"), "dangerously-allow-all-builds in .npmrc");
            if (npmrc.keySet().stream().anyMatch(key -> key.matches("(only|never)-built-dependencies.*"))) {
                throw new NoApprovalsException(
                        "pnpm may also obey the list of built dependencies in .npmrc. Move it to package.json.");
            }
            SettingsFile own = new SettingsFile(project.resolve(MANIFEST));
            if (!root.equals(project) && own.keys(List.of("pnpm")).stream().anyMatch(PNPM_SETTINGS::contains)) {
                throw new NoApprovalsException(
                        "the decisions in " + own.path() + " can override the workspace's. Remove them.");
            }
        }
    }

    private Approvals pnpm(ManagerVersion version, PnpmSetting setting) {
        List<String> path = setting.path(setting.name());
        Dialect dialect = version.isBefore("10.19.0")
                ? Dialect.NAMES_ONLY
                : version.isBefore("11.0.0") ? Dialect.APPROVAL_WINS : Dialect.DENIAL_WINS;
        if (dialect == Dialect.NAMES_ONLY) {
            caveats.add(
                    "It approves a name, not a version: every later version runs too, and there is no pin to renew.");
        }
        if (version.isBefore("10.0.0") && !setting.file().has(path)) {
            caveats.add("It runs every script until a decision is recorded, and from then on only the approved ones.");
        }
        return switch (setting.name()) {
            case ALLOW_BUILDS -> approvals(new DecisionTable.Mapping(setting.file(), path, List.of()), dialect);
            case ONLY_BUILT ->
                approvals(
                        new DecisionTable.Lists(setting.file(), path, setting.path("ignoredBuiltDependencies")),
                        dialect);
            case NEVER_BUILT ->
                approvals(new DecisionTable.Lists(setting.file(), List.of(), path), Dialect.DENIALS_ONLY);
            default ->
                throw new NoApprovalsException("pnpm runs whatever the file of " + setting
                        + " lists. Move those names to " + ONLY_BUILT + ".");
        };
    }

    private ManagerVersion pnpmVersion(SettingsFile workspace) {
        Optional<ManagerVersion> found = ManagerVersion.find("pnpm", settings, project, environment);
        if (found.isPresent()) {
            return found.get();
        }
        if (lockfile.version() < 9) {
            return new ManagerVersion("pnpm", "8.0.0", "the lockfile's format");
        }
        if (workspace.has(List.of(ALLOW_BUILDS))) {
            return new ManagerVersion("pnpm", "10.26.0", "allowBuilds, which needs that or a later one");
        }
        throw new NoApprovalsException(
                "pnpm 9, 10 and 11 each look in another place, and nothing says which one this"
                        + " project uses. Name it under packageManager in package.json, or first install with pnpm while ignoring scripts.");
    }
}
