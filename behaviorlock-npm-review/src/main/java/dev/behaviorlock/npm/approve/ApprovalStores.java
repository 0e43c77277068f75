package dev.behaviorlock.npm.approve;

import dev.behaviorlock.common.text.TextFiles;
import dev.behaviorlock.npm.edit.SettingsFile;
import dev.behaviorlock.npm.lockfile.Format;
import dev.behaviorlock.npm.review.ProjectFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds a project's approvals by its lockfile's format, with the settings that would defeat them. */
final class ApprovalStores {
    private static final Pattern NPMRC_APPROVALS = Pattern.compile("(?m)^\\s*allow-scripts\\b");
    private static final List<String> OLDER_PNPM_LISTS =
            List.of("onlyBuiltDependencies", "onlyBuiltDependenciesFile", "neverBuiltDependencies");

    private ApprovalStores() {}

    /** Returns nothing for Yarn 1, which runs every script or none. */
    static Optional<ApprovalStore> of(Format format, ProjectFiles project) {
        Path directory = Objects.requireNonNull(project.directory());
        SettingsFile manifest = new SettingsFile(directory.resolve("package.json"));
        return switch (format) {
            case NPM, NPM_1 -> Optional.of(PinnedApprovals.ofBooleans(manifest, "allowScripts", npmCaveats(project)));
            case PNPM -> {
                SettingsFile workspace = new SettingsFile(directory.resolve("pnpm-workspace.yaml"));
                yield Optional.of(
                        PinnedApprovals.ofBooleans(workspace, "allowBuilds", pnpmCaveats(manifest, workspace)));
            }
            case YARN_BERRY ->
                Optional.of(PinnedApprovals.ofYarn(
                        manifest, yarnCaveats(new SettingsFile(directory.resolve(".yarnrc.yml")))));
            case BUN -> Optional.of(new BunApprovals(manifest));
            case YARN_CLASSIC -> Optional.empty();
        };
    }

    private static List<String> npmCaveats(ProjectFiles project) {
        List<String> caveats =
                new ArrayList<>(List.of("Before version 12, npm also runs the scripts that are undecided."));
        if (NPMRC_APPROVALS.matcher(text(project.npmrc())).find()) {
            caveats.add("The names under allow-scripts in .npmrc are not shown as approved, and npm ignores them once"
                    + " package.json has allowScripts.");
        }

        return caveats;
    }

    private static String text(byte @Nullable [] content) {
        return content == null ? "" : TextFiles.decode(content);
    }

    private static List<String> pnpmCaveats(SettingsFile manifest, SettingsFile workspace) {
        List<String> caveats = new ArrayList<>();
        if (workspace.scalar(List.of("dangerouslyAllowAllBuilds")).equals("true")) {
            caveats.add(workspace.name() + " sets dangerouslyAllowAllBuilds, so pnpm runs every script.");
        }
        for (String list : OLDER_PNPM_LISTS) {
            if (workspace.has(list) || manifest.has("pnpm", list)) {
                caveats.add("The project has " + list + ", which is not read here, nor by pnpm 11. Record its decisions"
                        + " with --write and --deny, then remove it.");
            }
        }
        return caveats;
    }

    private static List<String> yarnCaveats(SettingsFile settings) {
        return switch (settings.scalar(List.of("enableScripts"))) {
            case "false" -> List.of();
            case "" ->
                List.of(
                        "Older releases of Yarn also run undecided scripts, unless .yarnrc.yml has enableScripts: false.");
            default -> List.of(".yarnrc.yml sets enableScripts, so Yarn also runs undecided scripts. Set it to false.");
        };
    }
}
