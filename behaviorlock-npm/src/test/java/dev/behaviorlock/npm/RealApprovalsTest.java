package dev.behaviorlock.npm;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.behaviorlock.common.files.Directories;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.npm.testing.FixturePackage;
import dev.behaviorlock.npm.testing.RealManager;
import dev.behaviorlock.npm.testing.TestRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** After each edit, the real package manager must run exactly the approved scripts. */
@Tag("registry")
class RealApprovalsTest {
    private static final List<String> NAMES = List.of("@scope/steady", "changing", "denied", "undecided");

    private final TestRegistry registry = TestRegistry.start();

    @TempDir
    Path home;

    private Path project;

    @AfterEach
    void stop() {
        registry.close();
    }

    /** Its script leaves a mark in the test's home directory. */
    private static FixturePackage marking(String name, String version, String more) {
        return FixturePackage.named(name, version)
                .script("postinstall", "node s.js")
                .file(
                        "s.js",
                        "require('fs').appendFileSync(require('os').homedir() + '/ran', '" + name + "\\n');" + more);
    }

    /** Installs from nothing but the lockfile, and returns the packages whose scripts ran. */
    private List<String> install(RealManager manager) throws IOException {
        for (String made : List.of("node_modules", ".yarn")) {
            Directories.tryDelete(project.resolve(made));
        }
        Path marks = Files.writeString(home.resolve("ran"), "");
        RealManager.Ending ending = manager.run(home, project, registry, "install");
        // pnpm 11 installs, and then fails while a script is undecided.
        if (!ending.output().contains("ERR_PNPM_IGNORED_BUILDS")) {
            ending.requireSuccess();
        }
        return Files.readAllLines(marks).stream().sorted().toList();
    }

    @ParameterizedTest
    @EnumSource(names = {"NPM_12", "PNPM_10", "PNPM_11", "YARN_4", "BUN"})
    void exactlyTheApprovedScriptsRun(RealManager manager) throws IOException {
        NAMES.forEach(name -> registry.publish(marking(name, "1.0.0", "")));
        registry.publish(
                marking("@scope/steady", "2.0.0", ""),
                marking("changing", "2.0.0", "require('fs').writeFileSync('x', '')"));
        Files.writeString(home.resolve(".npmrc"), registry.npmrc());
        project = Files.createDirectory(home.resolve("project"));
        Map<String, String> dependencies = new TreeMap<>();
        NAMES.forEach(name -> dependencies.put(name, "1.0.0"));
        Path manifest = Files.write(project.resolve("package.json"), Json.write(Map.of("dependencies", dependencies)));
        assertEquals(List.of(), install(manager));

        try (BehaviorLock lock = BehaviorLock.builder()
                .environment(Map.of("HOME", home.toString(), "PATH", System.getenv("PATH")))
                .build()) {
            ScriptApprovals approvals = lock.approvals(project);
            approvals.approve(NAMES.subList(0, 3));
            approvals.deny(List.of("denied"));
            assertEquals(NAMES.subList(0, 2), install(manager));
            if (manager == RealManager.BUN) {
                return;
            }

            Files.writeString(manifest, Files.readString(manifest).replaceAll("(steady|changing)\": \"1", "$1\": \"2"));
            assertEquals(List.of(), install(manager));
            InstallScripts renewed = approvals.renew();
            assertEquals(List.of("@scope/steady"), install(manager), renewed.notes()::toString);
        }
    }
}
