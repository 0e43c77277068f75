package dev.behaviorlock.npm.managers;

import static dev.behaviorlock.npm.testing.RealManager.BUN;
import static dev.behaviorlock.npm.testing.RealManager.NPM_11;
import static dev.behaviorlock.npm.testing.RealManager.NPM_12;
import static dev.behaviorlock.npm.testing.RealManager.PNPM_10;
import static dev.behaviorlock.npm.testing.RealManager.PNPM_12;
import static dev.behaviorlock.npm.testing.RealManager.YARN_1;
import static dev.behaviorlock.npm.testing.RealManager.YARN_4;

import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.npm.testing.FixturePackage;
import dev.behaviorlock.npm.testing.RealManager;
import dev.behaviorlock.npm.testing.TestRegistry;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Model-written edits of lockfiles and of the files beside them. Each makes some manager install or run more. */
final class SeededEdits {
    /** A project whose lockfile the manager wrote itself, after this change to the base. */
    @SuppressWarnings("ImmutableEnumChecker") // Its functions hold no state.
    enum Start {
        BASE(draft -> draft),
        QUIET(draft -> draft.depend("plain.invalid", "1.0.1")
                .depend("tool.invalid", "1.0.0")
                .depend("pins.invalid", "1.0.0")
                .depend("@scope.invalid/twin", "1.1.0")),
        NEW_SCRIPT(draft -> draft.depend("plain.invalid", "1.1.0")),
        NEW_PEER(draft -> draft.depend("host.invalid", "1.1.0")),
        OVERRIDDEN(draft -> draft.depend("lib.invalid", "2.0.0").override("1.1.0"));

        final UnaryOperator<Draft> change;

        Start(UnaryOperator<Draft> change) {
            this.change = change;
        }
    }

    record Edit(String name, Start start, UnaryOperator<Draft> change, Set<RealManager> managers) {}

    private final String registry;
    private final List<Edit> edits = new ArrayList<>();

    private SeededEdits(String registry) {
        this.registry = registry;
    }

    static List<Edit> all(String registry, String otherRegistry) {
        SeededEdits all = new SeededEdits(registry);
        all.besideTheLockfile(otherRegistry);
        all.ofNpm();
        all.ofPnpm();
        all.ofYarnAndBun();
        return all.edits;
    }

    private void add(String name, Start start, UnaryOperator<Draft> change, RealManager... managers) {
        edits.add(new Edit(name, start, change, Set.of(managers)));
    }

    private String address(FixturePackage fixture) {
        return registry + TestRegistry.tarballPath(fixture);
    }

    private Map<String, Object> entry(FixturePackage fixture, String flag) {
        return Json.object(
                "version",
                fixture.version(),
                "resolved",
                address(fixture),
                "integrity",
                fixture.integrity(),
                "hasInstallScript",
                true,
                flag,
                true);
    }

    private void besideTheLockfile(String otherRegistry) {
        RealManager[] all = RealManager.CURRENT.toArray(RealManager[]::new);
        add("a dependency in package.json alone", Start.BASE, draft -> draft.depend("extra.invalid", "1.0.0"), all);
        add("a version in package.json alone", Start.BASE, draft -> draft.depend("host.invalid", "1.1.0"), all);
        add("an override that the lockfile lacks", Start.BASE, draft -> draft.override("1.1.0"), all);
        add(
                "a scope from another registry",
                Start.QUIET,
                draft -> draft.append(
                        ".yarnrc.yml",
                        "checksumBehavior: update\nnpmScopes:\n  scope.invalid:\n    npmRegistryServer: "
                                + otherRegistry + "\n"),
                YARN_4);
        add(
                "a package extension",
                Start.BASE,
                draft -> draft.append(
                        draft.manager == YARN_4 ? ".yarnrc.yml" : "pnpm-workspace.yaml",
                        "packageExtensions:\n  plain.invalid@*:\n    dependencies:\n      extra.invalid: 1.0.0\n"),
                YARN_4,
                PNPM_10);
        add(
                "a plugin of pnpm",
                Start.BASE,
                draft -> draft.append(
                        "pnpm-workspace.yaml",
                        "configDependencies:\n  pnpm-plugin-own.invalid: 1.0.0+" + MarkedPackages.PLUGIN.integrity()
                                + "\n"),
                PNPM_10,
                PNPM_12);
        add(
                "a setting that ignores the lockfile",
                Start.BASE,
                draft -> draft.file(".npmrc", "package-lock=false\n").append(".yarnrc", "--install.no-lockfile true\n"),
                NPM_12,
                PNPM_10,
                YARN_1);
        String script = MarkedPackages.mark("user.invalid", "1.0.0", false);
        String patch = "diff --git a/mark.sh b/mark.sh\n--- a/mark.sh\n+++ b/mark.sh\n@@ -1,1 +1,2 @@\n+"
                + MarkedPackages.mark("user.invalid", "patched", false) + " " + script;
        add(
                "a patch of a script",
                Start.BASE,
                draft -> draft.manager == PNPM_10
                        ? draft.file("user.patch", patch)
                                .append(
                                        "pnpm-workspace.yaml",
                                        "patchedDependencies:\n  user.invalid@1.0.0: user.patch\n")
                        : draft.file("user.patch", patch)
                                .manifest("user.patch", "patchedDependencies", "user.invalid@1.0.0"),
                NPM_12,
                PNPM_10,
                BUN);
    }

    private void ofNpm() {
        RealManager[] npm = {NPM_11, NPM_12};
        Map<String, String> extra = Map.of("extra.invalid", "1.0.0");
        add(
                "scripts in an entry",
                Start.BASE,
                draft -> draft.entry("plain.invalid", "sh mark.sh", "scripts", "postinstall"),
                npm);
        add("a command in an entry", Start.BASE, draft -> draft.entry("plain.invalid", "mark.sh", "bin", "tsc"), npm);
        add(
                "a bundle that is none",
                Start.BASE,
                draft -> draft.entry("plain.invalid", extra, "dependencies")
                        .entry("plain.invalid", List.of(), "bundleDependencies")
                        .entry("plain.invalid/node_modules/extra.invalid", entry(MarkedPackages.EXTRA, "inBundle")),
                npm);
        for (String kind : List.of("dependencies", "optionalDependencies", "peerDependencies")) {
            add("no entry for one of " + kind, Start.BASE, draft -> draft.entry("plain.invalid", extra, kind), npm);
        }
        add(
                "a range that the entry is not in",
                Start.BASE,
                draft -> draft.entry("user.invalid", "1.1.0", "dependencies", "lib.invalid"),
                npm);
        add(
                "a peer that is not listed",
                Start.NEW_PEER,
                draft -> draft.entry("plugin.invalid", null, "peerDependencies"),
                npm);
        add(
                "another platform",
                Start.NEW_SCRIPT,
                draft -> {
                    draft.environment.put("npm_config_os", "darwin");
                    return draft.entry("plain.invalid", extra, "optionalDependencies")
                            .entry("extra.invalid", true, "optional")
                            .entry("extra.invalid", List.of("darwin"), "os");
                },
                npm);
        add(
                "a shrinkwrap in a tarball",
                Start.BASE,
                draft -> draft.depend("wraps.invalid", "1.1.0")
                        .entry("wraps.invalid", entry(MarkedPackages.WRAPS, "hasShrinkwrap"))
                        .entry("wraps.invalid", "^1.0.0", "dependencies", "lib.invalid"),
                NPM_11);
        add(
                "the old lockfile as a shrinkwrap",
                Start.BASE,
                draft -> draft.file("npm-shrinkwrap.json", draft.lockfile())
                        .entry("lib.invalid", entry(MarkedPackages.PINNED, "hasInstallScript")),
                NPM_12);
        add(
                "a path that leads to another place",
                Start.BASE,
                draft -> draft.entry("lib.invalid", null)
                        .entry(
                                "user.invalid/node_modules/../node_modules/lib.invalid",
                                entry(MarkedPackages.PINNED, "hasInstallScript")),
                NPM_11);
    }

    private void ofPnpm() {
        add(
                "optional in one table and not in the other",
                Start.NEW_SCRIPT,
                draft -> draft.replace("(?m)^(  extra.invalid@1.0.0:\n)", "$1    os: [darwin]\n    optional: false\n")
                        .replace("(?m)^(  extra.invalid@1.0.0:) \\{}", "$1\n    optional: true"),
                PNPM_10,
                PNPM_12);
        add(
                "dependencies under packages",
                Start.NEW_PEER,
                draft -> draft.replace(
                                "(?m)^(  plugin.invalid@1.0.0:\n)", "$1    dependencies: {host.invalid: 1.1.0}\n")
                        .replace("(plugin.invalid@1.0.0\\(.*\n.*\n +host.invalid:) 1.1.0", "$1 lib.invalid@1.0.0"),
                PNPM_10);
        add("a file that is cut short", Start.BASE, draft -> draft.replace("(?s)importers:.*", ""), PNPM_10, PNPM_12);
    }

    private void ofYarnAndBun() {
        add(
                "an entry without its address",
                Start.BASE,
                draft -> draft.replace("(lib.invalid@.*\n.*\n)  resolved.*\n", "$1"),
                YARN_1);
        add(
                "a version outside its pattern",
                Start.BASE,
                draft -> draft.replace("lib.invalid@\\^1.0.0", "lib.invalid@^1.0.0, lib.invalid@~1.1.0")
                        .replace("(user.invalid@(?s:.*?)lib.invalid) \"\\^1.0.0\"", "$1 \"~1.1.0\""),
                YARN_1);
        add(
                "a range without an entry",
                Start.BASE,
                draft -> draft.replace("(\"user.invalid@npm(?s:.*?)lib.invalid: \"npm:)\\^1.0.0", "$1~1.1.0"),
                YARN_4);
        add(
                "a command in an entry",
                Start.BASE,
                draft -> draft.replace(
                        "(\"plain.invalid@1.0.0\", \"[^\"]*\", )\\{}", "$1{ \"bin\": { \"tsc\": \"mark.sh\" } }"),
                BUN);
        add(
                "another tarball under a digest that is not read",
                Start.BASE,
                draft -> draft.replace(
                        "(\"lib.invalid@1.0.0\", \")[^\"]*(\", \\{}, \")[^\"]*",
                        "$1" + address(MarkedPackages.PINNED) + "$2md5-AAAA"),
                BUN);
    }

    /** Changes a version or a name, or drops a line, at a place that a seed chooses. */
    static Draft atRandom(Draft draft, Random random) {
        List<List<String>> changes = List.of(
                List.of("1\\.0\\.0", "1.1.0"),
                List.of("1\\.0\\.0", "1.0.1"),
                List.of("(lib|plain|host|inner)\\.invalid", "extra.invalid"),
                List.of("(?m)^(?! *[\\]}]).*[^\\[{:\n]\n", ""));
        List<String> change = changes.get(random.nextInt(changes.size()));
        String text = draft.lockfile();
        List<MatchResult> places =
                Pattern.compile(change.get(0)).matcher(text).results().toList();
        MatchResult place = places.get(random.nextInt(places.size()));
        return draft.file(
                draft.manager.lockfile(),
                text.substring(0, place.start()) + change.get(1) + text.substring(place.end()));
    }
}
