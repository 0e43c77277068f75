package dev.behaviorlock.npm.tarball;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.npm.manifest.NpmJson;
import dev.behaviorlock.npm.testing.FixturePackage;
import dev.behaviorlock.npm.testing.RealNpm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

class PackListTest {
    private static final String FILES =
            "index.js install.js binding.gyp README.md readme.md~ LICENSE CHANGELOG.md .env .npmrc "
                    + "package-lock.json npm-shrinkwrap.json a.orig .DS_Store .git/HEAD lib/a.js lib/a.test.js lib/A.d.ts lib/.npmrc "
                    + "lib/README.md lib/deep/b.js lib/deep/b.js.map lib/deep/lib/c.js lib/node_modules/x.js test/t.js test/lib/u.js "
                    + "bin/cli.js build/config.gypi build/Release/x.node node_modules/loose/index.js";

    @TempDir
    Path temp;

    private final List<FixturePackage> cases = new ArrayList<>();

    @Test
    void choosesWhatNpmPackChooses() throws Exception {
        add();
        for (String files : List.of(
                "lib",
                "lib/",
                "./lib",
                "/lib",
                "lib/*",
                "lib/**",
                "lib/**/*.js",
                "*.js",
                "lib/deep",
                "lib/deep/b.js",
                "lib/a.js",
                "lib !lib/deep",
                "lib !**/*.test.js",
                "lib !lib/a.js",
                "!lib/a.js lib",
                "{lib,bin}/*.{js,ts}",
                "lib/**/!(*.test).js",
                "lib/@(a|b).js",
                "deep",
                "LIB/[a-c].?s",
                "**/*.map",
                "*",
                ".npmrc .git node_modules package-lock.json",
                "missing")) {
            add().field("files", List.of(files.split(" ", -1)));
        }
        for (String ignore : List.of(
                "lib",
                "/lib",
                "lib/",
                "lib/*\n!lib/a.js",
                "*\n!lib/**",
                "*.js\n!index.js",
                "**/deep",
                "# all\r\n\r\ntest/ \r\n.*",
                "lib\n!lib/deep/b.js",
                "README.md\npackage.json",
                "deep/")) {
            add().file(".npmignore", ignore);
        }
        add().field("files", List.of());
        add().bundle(FixturePackage.named("b", "1.0.0")).entry("devDependencies", "b", "1");
        add().file(".gitignore", "test");
        add().file(".gitignore", "test").file(".npmignore", "");
        add().field("files", List.of("lib")).file(".npmignore", "lib").file("lib/.npmignore", "*.test.js\n/deep");
        add().field("files", List.of("lib/a.js", "lib/deep")).file("lib/.gitignore", "*.js");
        add().field("files", List.of("test"))
                .field("main", "lib/a.js")
                .field("browser", "index.js")
                .field("bin", "./bin/cli.js");
        add().field("files", List.of("test")).field("main", "./lib/a.js").field("directories", Map.of("bin", "bin"));
        add().bundle(FixturePackage.named("b", "1.0.0")
                        .dependency("c", "1")
                        .file("x.js", "")
                        .file(".npmignore", "x.js"))
                .file("node_modules/c/package.json", "{\"name\":\"c\",\"version\":\"1.0.0\",\"files\":[\"y.js\"]}")
                .file("node_modules/c/y.js", "")
                .file("node_modules/c/z.js", "");

        List<String> arguments = new ArrayList<>(List.of("pack", "--dry-run", "--json", "--offline"));
        for (FixturePackage fixture : cases) {
            Path directory = fixture.writeDirectory(temp.resolve(fixture.name()));
            Files.createSymbolicLink(directory.resolve("lib/link.js"), Path.of("a.js"));
            arguments.add(directory.toString());
        }
        String output = RealNpm.run(temp.resolve("home"), temp, arguments.toArray(String[]::new));
        List<?> packed = (List<?>) NpmJson.parse(("{\"all\":" + output + "}").getBytes(UTF_8), "output")
                .get("all");

        assertEquals(cases.size(), packed.size());
        assertAll(packed.stream().map(NpmJson::object).map(result -> (Executable) () -> {
            TreeSet<String> expected = new TreeSet<>();
            ((List<?>) result.get("files"))
                    .forEach(file ->
                            expected.add(NpmJson.string(NpmJson.object(file).get("path"))));
            Path directory = temp.resolve(NpmJson.string(result.get("name")));
            assertEquals(
                    List.copyOf(expected),
                    PackList.of(directory, TarballLimits.DEFAULT),
                    Files.readString(directory.resolve("package.json")));
        }));
    }

    @Test
    void followsNoLinkOutOfTheDirectory() throws IOException {
        Path outside = FixturePackage.named("b", "1.0.0").file("decoy", "").writeDirectory(temp.resolve("outside"));
        Path directory = FixturePackage.named("a", "1.0.0")
                .field("files", List.of("link", "link/decoy", "../outside/decoy"))
                .dependency("b", "1")
                .field("bundleDependencies", true)
                .writeDirectory(temp.resolve("a"));
        Files.createSymbolicLink(directory.resolve("link"), outside);
        assertEquals(List.of("package.json"), PackList.of(directory, TarballLimits.DEFAULT));

        Files.createSymbolicLink(
                Files.createDirectory(directory.resolve("node_modules")).resolve("b"), outside);
        assertTrue(assertThrows(IOException.class, () -> PackList.of(directory, TarballLimits.DEFAULT))
                .getMessage()
                .contains("is a link"));
    }

    @Test
    void boundsWhatPatternsCost() throws IOException {
        assertFalse(IgnoreGlob.of("*a".repeat(60) + "b").matches("a".repeat(250), false));
        assertThrows(IOException.class, () -> IgnoreGlob.of("{a,b}".repeat(30)));
    }

    private FixturePackage add() {
        FixturePackage fixture = FixturePackage.named("case" + cases.size(), "1.0.0");
        for (String file : FILES.split(" ", -1)) {
            fixture.file(file, file.endsWith(".json") ? "{}" : "");
        }
        cases.add(fixture);
        return fixture;
    }
}
