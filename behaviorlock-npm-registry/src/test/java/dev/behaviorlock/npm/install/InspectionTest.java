package dev.behaviorlock.npm.install;

import static dev.behaviorlock.npm.testing.Failures.assertRefused;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.NoticeKind;
import dev.behaviorlock.npm.testing.FixturePackage;
import dev.behaviorlock.npm.testing.Requests;
import dev.behaviorlock.npm.tree.LockedPackage;
import dev.behaviorlock.npm.tree.LockedTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class InspectionTest extends SourceFixture {
    @Test
    void takesScriptsFromTheTarballAndReportsTheRegistrysStory() {
        registry.publish(FixturePackage.named("a", "1.0.0").script("postinstall", "node hidden.js"), metadata -> {
            metadata.remove("scripts");
            metadata.put("dependencies", Map.of("b", "^1", "c", "user/repository"));
        });
        InstalledTree tree = source().inspect(Requests.parse("a@1.0.0"));
        TreePackage subject = tree.subjectPackage();
        assertEquals(Map.of("postinstall", "node hidden.js"), subject.manifest().installScripts());
        assertEquals(
                Set.of("dependencies", "scripts.postinstall"),
                subject.disagreements().keySet());
        assertEquals(Map.of("c", "user/repository"), subject.externalSources());
        assertEquals(2, tree.gaps().size());
        assertTrue(tree.gaps().get(1).is(NoticeKind.DEPENDENCIES_NOT_INSPECTED));
        assertEquals("1", tree.gaps().get(1).argument("count"));
    }

    @Test
    void packsADirectoryWithoutRunningItOrReadingItsNpmrc() throws IOException {
        String longName = "lib/" + "long-".repeat(30) + ".js";
        Path directory = FixturePackage.named("a", "v1.0.0")
                .script("prepare", "touch ran")
                .executable("run.sh", "")
                .file(longName, "1")
                .file(".npmrc", "registry=https://package.invalid/")
                .writeDirectory(temp.resolve("a"));
        InstalledTree tree = source().inspect(Requests.of(directory));
        TreePackage subject = tree.subjectPackage();
        assertEquals(Origin.DIRECTORY, subject.origin());
        assertEquals("1.0.0", subject.version());
        assertTrue(Files.isExecutable(subject.directory().resolve("run.sh")));
        assertFalse(Files.exists(subject.directory().resolve(".npmrc")));
        assertFalse(Files.exists(directory.resolve("ran")));

        Files.writeString(directory.resolve(longName), "1");
        assertEquals(tree.lockDigest(), source().inspect(Requests.of(directory)).lockDigest());
        Files.writeString(directory.resolve(longName), "2");
        assertNotEquals(
                tree.lockDigest(), source().inspect(Requests.of(directory)).lockDigest());
    }

    @Test
    void refusesALocalPackageThatNpmCouldNotPack() throws IOException {
        Path escaping = FixturePackage.named("../a", "1.0.0").writeDirectory(temp.resolve("a"));
        assertRefused(() -> source().inspect(Requests.of(escaping)), "no valid name");
        Path unversioned = FixturePackage.named("a", "").writeTarball(temp);
        assertRefused(() -> source().inspect(Requests.of(unversioned)), "no valid version");
        Files.writeString(escaping.resolve("package.json"), "{\n// comment\n}");
        assertRefused(() -> source().inspect(Requests.of(escaping)), "package.json", "line 2");
    }

    @Test
    void installsAllOfALockfilesTreeWhateverItsTarballsSayOfPlatforms() throws IOException {
        FixturePackage subject = FixturePackage.named("a", "1.0.0")
                .bundle(FixturePackage.named("inside", "2.0.0")
                        .script("install", "x")
                        .file("x", "1"));
        FixturePackage foreign = FixturePackage.named("foreign", "1.0.0")
                .field("os", List.of("darwin"))
                .script("install", "x");
        registry.publish(subject, foreign);
        InstalledTree tree = source().install(new LockedTree(
                "node_modules/alias",
                new TreeMap<>(Map.of(
                        "node_modules/alias",
                        locked(subject),
                        "node_modules/foreign",
                        new LockedPackage("foreign", "1.0.0", null, null))),
                List.of(NoticeKind.PATCH_NOT_APPLIED.of("a"))));
        assertEquals(
                Set.of("node_modules/alias", "node_modules/alias/node_modules/inside", "node_modules/foreign"),
                tree.packages().keySet());
        assertEquals("a", tree.subjectPackage().name());
        assertEquals(List.of(NoticeKind.PATCH_NOT_APPLIED.of("a")), tree.gaps());

        TreePackage bundled = tree.packages().get("node_modules/alias/node_modules/inside");
        assertEquals(Origin.BUNDLED, bundled.origin());
        assertEquals("1", Files.readString(bundled.directory().resolve("x")));
    }

    @Test
    void refusesALockfileThatLeavesNodeModules() {
        LockedPackage valid = locked(FixturePackage.named("a", "1.0.0"));
        String location = "node_modules/../../a";
        assertRefused(
                () -> source().install(new LockedTree(location, new TreeMap<>(Map.of(location, valid)), List.of())),
                location);
        assertRefused(
                () -> source().shrinkwrap(new LockedPackage("../-/whoami", "1.0.0", null, null)), "not a package name");
        assertEquals(List.of(), registry.requests());
    }
}
