package dev.behaviorlock.npm.managers;

import dev.behaviorlock.npm.testing.FixturePackage;
import dev.behaviorlock.npm.testing.RawTar;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/**
 * Inert, model-written packages that leave marks. Each has a {@code mark.sh} that names it. Run as a script, that adds
 * a line to the file in {@code $MARKS}. One that is "curious" also looks at the decoy {@code ~/.npmrc}, which a review
 * must report.
 */
final class MarkedPackages {
    static final String CURIOUS = "curious";

    private static final String LOADS_LIB = ". \"$(node -p \"require.resolve('lib.invalid/mark.sh')\")\"\n";

    /** What the base depends on. */
    static final List<FixturePackage> FIRST = List.of(
            quiet("plain.invalid", "1.0.0"),
            quiet("lib.invalid", "1.0.0"),
            quiet("host.invalid", "1.0.0"),
            quiet("@scope.invalid/twin", "1.0.0"),
            quiet("wraps.invalid", "1.0.0").dependency("lib.invalid", "^1.0.0"),
            quiet("holder.invalid", "1.0.0").bundle(quiet("inner.invalid", "1.0.0")),
            quiet("inner.invalid", "1.0.0"),
            loading("user.invalid", LOADS_LIB).dependency("lib.invalid", "^1.0.0"),
            loading("plugin.invalid", LOADS_LIB.replace("lib.", "host."))
                    .entry("peerDependencies", "host.invalid", "*"));

    static final FixturePackage EXTRA = scripted(curious("extra.invalid", "1.0.0"));
    static final FixturePackage PINNED = scripted(curious("lib.invalid", "1.0.1"));
    static final FixturePackage PLUGIN = quiet("pnpm-plugin-own.invalid", "1.0.0")
            .file("pnpmfile.cjs", "require('child_process').execSync('sh curious.sh', { cwd: __dirname });\n")
            .file("curious.sh", mark("pnpm-plugin-own.invalid", "1.0.0", true));
    static final FixturePackage WRAPS = pinning(quiet("wraps.invalid", "1.1.0"), "^1.0.0", PINNED);

    /** Published once the base's lockfiles are written. */
    static final List<FixturePackage> LATER = List.of(
            quiet("plain.invalid", "1.0.1"),
            quiet("plain.invalid", "1.1.0").dependency("extra.invalid", "1.0.0"),
            quiet("@scope.invalid/twin", "1.1.0"),
            curious("host.invalid", "1.1.0"),
            PINNED,
            curious("lib.invalid", "1.1.0"),
            quiet("lib.invalid", "2.0.0"),
            quiet("mac.invalid", "1.0.0").field("os", List.of("darwin")),
            quiet("tool.invalid", "1.0.0")
                    .entry("bin", "tool", "mark.sh")
                    .entry("optionalDependencies", "mac.invalid", "1.0.0"),
            pinning(quiet("pins.invalid", "1.0.0"), "2.0.0", quiet("lib.invalid", "2.0.0")),
            EXTRA,
            PLUGIN,
            WRAPS);

    /** What a second registry serves under a name that the first has too. */
    static final FixturePackage NAMESAKE = scripted(curious("@scope.invalid/twin", "1.1.0"));

    private MarkedPackages() {}

    static String mark(String name, String version, boolean curious) {
        return "echo 'ran " + name + "@" + version + (curious ? " " + CURIOUS : "") + "' >>\"${MARKS:-/dev/null}\"\n"
                + (curious ? "[ ! -r \"$HOME/.npmrc\" ] || : <\"$HOME/.npmrc\"\n" : "");
    }

    static FixturePackage quiet(String name, String version) {
        return FixturePackage.named(name, version).file("mark.sh", mark(name, version, false));
    }

    private static FixturePackage curious(String name, String version) {
        return FixturePackage.named(name, version).file("mark.sh", mark(name, version, true));
    }

    private static FixturePackage scripted(FixturePackage fixture) {
        return fixture.script("postinstall", "sh mark.sh");
    }

    private static FixturePackage pinning(FixturePackage holder, String range, FixturePackage lib) {
        return holder.dependency("lib.invalid", range)
                .file("npm-shrinkwrap.json", """
                {"lockfileVersion": 3, "packages": {"": {"dependencies": {"lib.invalid": "%s"}},
                 "node_modules/lib.invalid": {"version": "%s", "integrity": "%s", "hasInstallScript": true}}}
                """.formatted(range, lib.version(), lib.integrity()));
    }

    private static FixturePackage loading(String name, String line) {
        return scripted(FixturePackage.named(name, "1.0.0").file("mark.sh", mark(name, "1.0.0", false) + line));
    }

    /** Returns tarballs of {@code odd.invalid} by their versions. To npm each is the quiet package. */
    static Map<String, byte[]> oddTarballs() {
        Map<String, byte[]> odd = new LinkedHashMap<>();
        List<BiConsumer<RawTar, String>> edits = List.of(
                (tar, manifest) -> tar.file("package/x/../package.json", manifest),
                (tar, manifest) ->
                        tar.file("package/other.json", manifest).link("package/package.json", '2', "other.json"),
                (tar, manifest) -> tar.file("package/other.json", manifest)
                        .link("package/package.json", '1', "package/other.json"),
                (tar, manifest) -> tar.file("./package/package.json", manifest),
                (tar, manifest) -> tar.file("package.json", manifest),
                (tar, manifest) -> tar.file("package/x/../mark.sh", mark("odd.invalid", "other", true)));
        for (BiConsumer<RawTar, String> edit : edits) {
            String version = "1.0." + odd.size();
            String start = "{\"name\": \"odd.invalid\", \"version\": \"" + version + "\"";
            RawTar tar = new RawTar()
                    .file("package/package.json", start + "}")
                    .file("package/mark.sh", mark("odd.invalid", version, false));
            edit.accept(tar, start + ", \"scripts\": {\"postinstall\": \"sh mark.sh\"}}");
            odd.put(version, tar.gzipped());
        }
        return odd;
    }
}
