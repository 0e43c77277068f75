package dev.behaviorlock.npm.install;

import static dev.behaviorlock.npm.testing.Failures.assertRefused;
import static dev.behaviorlock.npm.testing.FixturePackage.named;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.isolation.Destination;
import dev.behaviorlock.api.isolation.IsolationUnavailableException;
import dev.behaviorlock.api.isolation.RunRequest;
import dev.behaviorlock.api.isolation.RunResult;
import dev.behaviorlock.api.isolation.Toolchain;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.engine.Policy;
import dev.behaviorlock.engine.run.Engine;
import dev.behaviorlock.engine.run.Sandbox;
import dev.behaviorlock.isolation.tck.machine.Prerequisites;
import dev.behaviorlock.npm.manifest.NpmJson;
import dev.behaviorlock.npm.testing.FixturePackage;
import dev.behaviorlock.npm.testing.RealNpm;
import dev.behaviorlock.npm.testing.Requests;
import dev.behaviorlock.npm.testing.SourceOptions;
import dev.behaviorlock.npm.testing.TestRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Resolves with the real npm in the real sandbox. */
class ResolutionTest extends SourceFixture {
    private static final Engine ENGINE = new Engine(Policy.standard());
    private static final PackageRequest APP = Requests.parse("app@1.0.0");

    private final List<RunRequest> requests = new ArrayList<>();
    private final List<RunResult> results = new ArrayList<>();
    private final Sandbox sandbox = new Sandbox() {
        @Override
        public Toolchain toolchain() {
            return ENGINE.toolchain();
        }

        @Override
        public RunResult run(RunRequest request) {
            requests.add(request);
            results.add(ENGINE.run(request));
            return results.get(results.size() - 1);
        }
    };

    @BeforeAll
    static void requireSandbox() {
        try {
            ENGINE.toolchain();
        } catch (IsolationUnavailableException e) {
            Prerequisites.missing(e.getMessage());
        }
    }

    @Test
    void givesTheTreeThatNpmInstalls() throws Exception {
        registry.publish(
                named("shared", "1.0.0"),
                named("shared", "1.5.0"),
                named("shared", "2.0.0"),
                named("peer", "3.0.0"),
                named("app", "0.5.0"),
                named("@corp/old", "1.0.0").dependency("shared", "^1").dependency("app", "^0.5.0"),
                named("cycle", "1.0.0").dependency("app", "^1").entry("peerDependencies", "peer", "*"),
                named("only-for-darwin", "1.0.0"),
                named("darwin", "1.0.0").field("os", List.of("darwin")).dependency("only-for-darwin", "1"),
                named("linux", "1.0.0").field("os", List.of("linux")),
                named("claimed", "1.0.0"),
                named("needed-by-bundled", "1.0.0"),
                named("bundler", "1.0.0")
                        .bundle(named("unpublished", "1.0.0").dependency("needed-by-bundled", "1"))
                        .dependency("claimed", "1")
                        .field("bundleDependencies", List.of("unpublished", "claimed")),
                pinning(
                        "pins-new",
                        Map.of(
                                "lockfileVersion",
                                3,
                                "packages",
                                Map.of(
                                        "",
                                        Map.of("dependencies", Map.of("shared", "^1")),
                                        "node_modules/shared",
                                        Map.of("version", "1.0.0")))),
                pinning(
                        "pins-old",
                        Map.of("lockfileVersion", 1, "dependencies", Map.of("shared", Map.of("version", "1.0.0")))),
                named("app", "1.0.0")
                        .field(
                                "dependencies",
                                Map.of(
                                        "shared",
                                        "latest",
                                        "@corp/old",
                                        "1",
                                        "cycle",
                                        "1",
                                        "alias",
                                        "npm:shared@~1.0",
                                        "bundler",
                                        "1",
                                        "pins-new",
                                        "1",
                                        "pins-old",
                                        "1"))
                        .field("optionalDependencies", Map.of("darwin", "1", "linux", "1"))
                        .field("devDependencies", Map.of("never", "1")));
        InstalledTree tree = resolving().install(APP);
        assertEquals(0, registry.count("darwin-1.0.0.tgz"));
        assertEquals(List.of(), tree.gaps());
        assertTrue(tree.packages().get("node_modules/linux").optional());

        Path project = Files.createDirectories(temp.resolve("project"));
        Files.writeString(project.resolve("package.json"), "{}");
        RealNpm.run(temp.resolve("home"), project, "install", "app@1.0.0");
        // Only a second run fetches what a bundle lacks.
        RealNpm.run(temp.resolve("home"), project, "install");
        Map<String, String> expected = new TreeMap<>();
        try (Stream<Path> files = Files.walk(project.resolve("node_modules"))) {
            for (Path file : files.filter(path -> path.endsWith("package.json")).toList()) {
                Map<String, Object> manifest = NpmJson.parse(Files.readAllBytes(file), "package.json");
                expected.put(
                        project.relativize(file.getParent()).toString(),
                        manifest.get("name") + "@" + manifest.get("version"));
            }
        }
        assertEquals(expected, layout(tree));
    }

    @Test
    void fetchesNothingFromOutsideTheRegistryAndKeepsTheTokenOnTheHost() throws IOException {
        try (TestRegistry elsewhere = TestRegistry.start()) {
            String url = elsewhere.url() + "shared/-/shared-1.0.0.tgz";
            registry.publish(
                    named("shared", "1.0.0"),
                    named("b", "1.0.0")
                            .dependency("tarball", url)
                            .entry("optionalDependencies", "cloned", "git+" + elsewhere.url()),
                    pinning(
                            "pins",
                            Map.of(
                                    "packages",
                                    Map.of("node_modules/shared", Map.of("version", "1.0.0", "resolved", url)))),
                    named("app", "1.0.0")
                            .dependency("b", "1")
                            .dependency("pins", "1")
                            .dependency("path", "file:/tmp")
                            .entry("optionalDependencies", "gone", "1"));
            InstalledTree tree = resolving().install(APP);
            assertEquals(
                    Set.of("tarball", "cloned"),
                    tree.packages().get("node_modules/b").externalSources().keySet());
            assertEquals(
                    Map.of("shared", url),
                    tree.packages().get("node_modules/pins").externalSources());
            assertEquals(5, tree.gaps().size(), tree.gaps().toString());
            assertEquals(tree.lockDigest(), resolving().install(APP).lockDigest());
            assertEquals(List.of(), elsewhere.requests());
        }
        RunRequest request = requests.get(0);
        assertEquals(
                List.of(Destination.tcp("registry.invalid", 80)),
                request.capabilities().destinations());
        assertEquals(List.of(), request.capabilities().readOnlyRoots());
        assertTrue(results.get(0).connections().stream().allMatch(connection -> connection.permitted()));
        List<String> seen = new ArrayList<>(request.steps().get(0).command());
        seen.addAll(request.steps().get(0).environment().values());
        request.inputs().forEach(input -> seen.add(new String(input.content(), ISO_8859_1)));
        for (Path file : cached("")) {
            seen.add(Files.readString(file, ISO_8859_1));
        }
        assertFalse(seen.stream().anyMatch(text -> text.contains(TOKEN)));
    }

    @Test
    void fetchesOrReportsWhatABundleLacks() {
        registry.publish(
                named("needed", "1.0.0"),
                named("app", "1.0.0")
                        .bundle(named("inside", "1.0.0")
                                .field(
                                        "dependencies",
                                        Map.of("needed", "1", "gone", "1", "cloned", "user/repository"))));
        InstalledTree tree = resolving().install(APP);
        assertEquals("needed@1.0.0", layout(tree).get("node_modules/needed"));
        assertEquals(Map.of("cloned", "user/repository"), tree.subjectPackage().externalSources());
        assertTrue(
                tree.gaps().get(1).argument("dependency").contains("gone@1"),
                tree.gaps().toString());
    }

    @Test
    void aPinnedResolutionLacksAPackageOnlyWhileTheRegistryDoes() {
        registry.publish(named("app", "1.0.0").entry("optionalDependencies", "late", "1"));
        UnaryOperator<SourceOptions> pinned =
                builder -> builder.sandbox(sandbox).before(Instant.parse("2021-01-01T00:00:00Z"));
        for (int run = 0; run < 2; run++) {
            assertTrue(source(pinned)
                    .install(APP)
                    .gaps()
                    .get(0)
                    .argument("dependency")
                    .contains("late@1"));
        }
        assertEquals(1, requests.size());
        registry.publish(named("late", "1.0.0"));
        assertEquals("late@1.0.0", layout(source(pinned).install(APP)).get("node_modules/late"));
    }

    @Test
    void startsNoNpmWhenThereIsNothingToResolve() {
        registry.publish(
                named("app", "1.0.0").dependency("cloned", "user/repository").bundle(named("b", "1.0.0")));
        assertEquals(2, resolving().install(APP).packages().size());
        assertEquals(List.of(), requests);
    }

    @Test
    void resolutionsExpireUnlessPinned() {
        Instant published = Instant.parse("2024-01-01T00:00:00Z");
        Instant pin = published.minusSeconds(60);
        Clock later = Clock.offset(Clock.systemUTC(), Duration.ofMinutes(11));
        registry.publish(named("b", "1.0.0"))
                .publish(named("app", "1.0.0").dependency("b", "^1"), published, metadata -> {});
        resolving().install(APP);
        registry.publish(named("b", "1.1.0"), published, metadata -> {});

        assertEquals("b@1.0.0", layout(resolving().install(APP)).get("node_modules/b"));
        assertEquals(
                "b@1.0.0",
                layout(source(builder -> builder.sandbox(sandbox).clock(later).offline(true))
                                .install(APP))
                        .get("node_modules/b"));
        assertEquals(1, requests.size());
        assertEquals(
                "b@1.1.0",
                layout(source(builder -> builder.sandbox(sandbox).clock(later)).install(APP))
                        .get("node_modules/b"));
        for (Clock clock : List.of(later, Clock.offset(later, Duration.ofDays(400)))) {
            assertEquals(
                    "b@1.0.0",
                    layout(source(builder -> builder.sandbox(sandbox)
                                            .clock(clock)
                                            .before(pin))
                                    .install(APP))
                            .get("node_modules/b"));
        }
        assertEquals(3, requests.size());
    }

    @Test
    void resolvesAnUnpublishedPackageWithoutNamingItToTheRegistry() {
        registry.publish(named("shared", "1.0.0"), named("shared", "1.5.0"));
        Path tarball = pinning("secret", Map.of("packages", Map.of("node_modules/shared", Map.of("version", "1.0.0"))))
                .writeTarball(temp);
        assertEquals(
                Map.of(
                        "node_modules/secret",
                        "secret@1.0.0",
                        "node_modules/secret/node_modules/shared",
                        "shared@1.0.0"),
                layout(resolving().install(Requests.of(tarball))));
        assertTrue(
                registry.requests().stream().allMatch(request -> request.path().contains("shared")));
    }

    @Test
    void explainsWhatCannotBeResolved() {
        registry.publish(
                named("b", "1.0.0"),
                named("app", "1.0.0").dependency("@corp/missing", "1"),
                named("app", "2.0.0").dependency("b", "^9"));
        assertRefused(() -> resolving().install(APP), "app@1.0.0", "does not have @corp/missing;");
        assertRefused(() -> resolving().install(Requests.parse("app@2.0.0")), "app@2.0.0", "b@^9");
    }

    @Test
    void aFailingRegistryDoesNotSilentlyDropAnOptionalDependency() throws IOException {
        registry.publish(named("b", "1.0.0"), named("app", "1.0.0").entry("optionalDependencies", "b", "1"))
                .fail("/b", 503, 503, 503);
        assertRefused(() -> resolving().install(APP), "the package b", "503");
        assertEquals(List.of(), cached("resolutions"));
    }

    @Test
    void refusesToPinWhereTheRegistryGivesNoDates() {
        registry.publish(named("app", "1.0.0").dependency("b", "1"))
                .serve("b", Json.writeLine(Map.of("versions", Map.of("1.0.0", Map.of()))));
        assertRefused(
                () -> source(builder -> builder.sandbox(sandbox).before(Instant.EPOCH))
                        .install(APP),
                "cannot be pinned to a date");
    }

    private PackageSource resolving() {
        return source(builder -> builder.sandbox(sandbox));
    }

    private static FixturePackage pinning(String name, Map<String, Object> shrinkwrap) {
        return named(name, "1.0.0")
                .dependency("shared", "^1")
                .file("npm-shrinkwrap.json", new String(Json.writeLine(shrinkwrap), UTF_8));
    }

    private static Map<String, String> layout(InstalledTree tree) {
        Map<String, String> layout = new TreeMap<>();
        tree.packages().forEach((location, entry) -> layout.put(location, entry.name() + "@" + entry.version()));
        return layout;
    }
}
