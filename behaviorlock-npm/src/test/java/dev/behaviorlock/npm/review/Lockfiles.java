package dev.behaviorlock.npm.review;

import dev.behaviorlock.api.Digest;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.npm.testing.FixturePackage;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Writes flat lockfiles for fixture packages, whose dependencies are exact versions. The readers themselves are tested
 * on what the real package managers write.
 */
enum Lockfiles {
    NPM("package-lock.json"),
    PNPM("pnpm-lock.yaml"),
    YARN("yarn.lock"),
    BERRY("yarn.lock"),
    BUN("bun.lock");

    final String file;

    Lockfiles(String file) {
        this.file = file;
    }

    String of(FixturePackage... packages) {
        return switch (this) {
            case NPM ->
                "{\"lockfileVersion\": 3, \"packages\": {\n\"\": {}" + each(packages, Lockfiles::npm) + "\n}}\n";
            case PNPM ->
                "lockfileVersion: '9.0'\npackages:\n"
                        + each(packages, p -> "  " + id(p) + ":\n    resolution: {integrity: " + p.integrity() + "}\n")
                        + "snapshots:\n"
                        + each(packages, p -> "  " + id(p) + ":\n    dependencies: " + json(dependencies(p)) + "\n");
            case YARN -> "# yarn lockfile v1\n" + each(packages, Lockfiles::yarn);
            case BERRY -> "__metadata:\n  version: 8\n  cacheKey: 10c0\n" + each(packages, Lockfiles::berry);
            case BUN ->
                "{\"lockfileVersion\": 1, \"workspaces\": {}, \"packages\": {\n" + each(packages, Lockfiles::bun)
                        + "},}\n";
        };
    }

    private static String each(FixturePackage[] packages, Function<FixturePackage, String> entry) {
        return Stream.of(packages).map(entry).collect(Collectors.joining());
    }

    private static String npm(FixturePackage p) {
        Map<String, Object> entry =
                Json.object("version", p.version(), "integrity", p.integrity(), "dependencies", dependencies(p));
        for (String field : List.of("os", "optional", "resolved", "optionalDependencies", "peerDependencies")) {
            Optional.ofNullable(p.manifest().get(field)).ifPresent(value -> entry.put(field, value));
        }
        return ",\n\"node_modules/" + p.name() + "\": " + json(entry);
    }

    private static String yarn(FixturePackage p) {
        StringBuilder entry = new StringBuilder(id(p) + ":\n  version \"" + p.version()
                + "\"\n  resolved \"https://mirror.invalid/" + p.name() + "/-/" + p.name() + "-" + p.version()
                + ".tgz\"\n  integrity " + p.integrity() + "\n  dependencies:\n");
        dependencies(p).forEach((name, version) -> entry.append("    " + name + " \"" + version + "\"\n"));
        return entry.toString();
    }

    private static String berry(FixturePackage p) {
        String locator = "\"" + p.name() + "@npm:" + p.version() + "\"";
        return locator + ":\n  version: " + p.version() + "\n  resolution: " + locator + "\n  dependencies: "
                + json(dependencies(p)) + "\n  checksum: 10c0/"
                + Digest.of(p.tarball()).hex() + "\n";
    }

    private static String bun(FixturePackage p) {
        return "\"" + p.name() + "\": "
                + json(List.of(id(p), "", Map.of("dependencies", dependencies(p)), p.integrity())) + ",\n";
    }

    private static Map<?, ?> dependencies(FixturePackage p) {
        return (Map<?, ?>) p.manifest().getOrDefault("dependencies", Map.of());
    }

    private static String id(FixturePackage p) {
        return p.name() + "@" + p.version();
    }

    private static String json(Object value) {
        return new String(Json.writeLine(value), StandardCharsets.UTF_8).strip();
    }
}
