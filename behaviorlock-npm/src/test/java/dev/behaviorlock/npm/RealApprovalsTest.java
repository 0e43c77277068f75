package dev.behaviorlock.npm;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.common.files.Directories;
import dev.behaviorlock.npm.testing.FixturePackage;
import dev.behaviorlock.npm.testing.RealManager;
import dev.behaviorlock.npm.testing.TestRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** After each edit, the real package manager must run exactly the approved scripts. */
@Tag("registry")
class RealApprovalsTest {
    private static final List<String> NAMES = List.of("@scope/steady", "changing", "denied", "undecided");

    private static final List<String> APPROVED = NAMES.subList(0, 2);
    private static final String NPM_12 = "`packageManager`: `npm@12.2.3`,";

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

    @BeforeEach
    void publish() throws IOException {
        NAMES.forEach(name -> registry.publish(marking(name, "1.0.0", "")));
        registry.publish(
                marking("@scope/steady", "2.0.0", ""),
                marking("changing", "2.0.0", "require('fs').writeFileSync('x', '')"));
        Files.writeString(home.resolve(".npmrc"), registry.npmrc());
        project = Files.createDirectory(home.resolve("project"));
    }

    /** Writes a file of the project, with backquotes for double ones. */
    private Path write(String path, String text) throws IOException {
        Files.createDirectories(project.resolve(path).getParent());
        return Files.writeString(project.resolve(path), text.replace('`', '"'));
    }

    /** Writes a package.json that depends on every fixture. */
    private Path manifest(String path, String moreFields) throws IOException {
        String dependencies =
                NAMES.stream().map(name -> "`" + name + "`: `1.0.0`").collect(Collectors.joining(", "));
        return write(path, "{" + moreFields + "`dependencies`: {" + dependencies + "}}");
    }

    private InstallScripts call(String directory, Function<ScriptApprovals, InstallScripts> work) {
        try (BehaviorLock lock = BehaviorLock.builder()
                .environment(Map.of("HOME", home.toString(), "PATH", System.getenv("PATH")))
                .build()) {
            return work.apply(lock.approvals(project.resolve(directory)));
        }
    }

    /** Approves three fixtures, and then denies the last of them. */
    private void decide(String directory) {
        InstallScripts denied = call(directory, approvals -> {
            assertTrue(approvals.approve(NAMES.subList(0, 3)).scripts().stream().allMatch(InstallScript::isApproved));
            return approvals.deny(List.of("denied"));
        });
        assertTrue(denied.scripts().get(0).isDenied());
    }

    /** Installs from nothing but the lockfile, and returns the packages whose scripts ran. */
    private List<String> install(RealManager manager, String directory) throws IOException {
        for (String made : List.of("node_modules", ".yarn", "p/a/node_modules", "../.local")) {
            Directories.tryDelete(project.resolve(made));
        }
        Path marks = Files.writeString(home.resolve("ran"), "");
        RealManager.Ending ending = manager.run(home, project.resolve(directory), registry, "install");
        // pnpm 11 installs, and then fails while a script is undecided.
        if (!ending.output().contains("ERR_PNPM_IGNORED_BUILDS")) {
            ending.requireSuccess();
        }
        return Files.readAllLines(marks).stream().sorted().toList();
    }

    @ParameterizedTest
    @EnumSource(names = {"NPM_12", "PNPM_10_19", "PNPM_10", "PNPM_11", "PNPM_12", "YARN_4"})
    void exactlyTheApprovedVersionsRun(RealManager manager) throws IOException {
        Path manifest = manifest("package.json", manager == RealManager.NPM_12 ? NPM_12 : "");
        assertEquals(List.of(), install(manager, ""));
        decide("");
        assertEquals(APPROVED, install(manager, ""));

        Files.writeString(manifest, Files.readString(manifest).replaceAll("(steady|changing)\": \"1", "$1\": \"2"));
        assertEquals(List.of(), install(manager, ""));
        InstallScripts renewed = call("", ScriptApprovals::renew);
        assertEquals(List.of("@scope/steady"), install(manager, ""), renewed.notes()::toString);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "BUN       | |",
                "PNPM_8    | |",
                "PNPM_9    | |",
                "PNPM_9    | | packages: [p/*]",
                "PNPM_9    | `pnpm`: {`onlyBuiltDependencies`: [`denied`]}, | {packages: [p/*], allowBuilds: {denied: false}}",
                "PNPM_10_9 | |",
                "PNPM_10_9 | | packages: [p/*]",
                "PNPM_10_9 | | 'onlyBuiltDependencies:\n  - denied\n'",
                "PNPM_10   | | 'onlyBuiltDependencies:\n  - denied\n'",
                "PNPM_10   | `pnpm`: {`onlyBuiltDependencies`: [`denied`]}, | packages: [p/*]",
                "PNPM_10   | `pnpm`: {`allowBuilds`: {`denied`: true}}, |",
                "PNPM_11   | `pnpm`: {`onlyBuiltDependencies`: [`denied`]}, | onlyBuiltDependencies: [denied]"
            })
    void theDecisionGoesWhereThisReleaseLooks(RealManager manager, String fields, String workspace) throws IOException {
        manifest("package.json", Objects.requireNonNullElse(fields, ""));
        if (workspace != null) {
            write("pnpm-workspace.yaml", workspace);
        }
        install(manager, "");
        decide("");
        assertEquals(APPROVED, install(manager, ""));
    }

    @ParameterizedTest
    @EnumSource(names = {"NPM_11", "PNPM_9", "PNPM_10"})
    void whereUndecidedScriptsRunADeniedOneDoesNot(RealManager manager) throws IOException {
        manifest(
                "package.json",
                manager == RealManager.NPM_11
                        ? "`packageManager`: `npm@11.19.1`,"
                        : "`pnpm`: {`neverBuiltDependencies`: [`changing`]},");
        install(manager, "");
        decide("");
        assertEquals(List.of("@scope/steady", "changing", "undecided"), install(manager, ""));
    }

    @ParameterizedTest
    @CsvSource({
        "PNPM_9, ''",
        "PNPM_10_9, 'onlyBuiltDependencies: [denied]'",
        "PNPM_10, 'allowBuilds: {denied: true}'",
        "PNPM_11, 'allowBuilds: {denied: true}'"
    })
    void aMemberWithItsOwnLockfileGoesByItsWorkspace(RealManager manager, String settings) throws IOException {
        write("package.json", "{}");
        write(".npmrc", "shared-workspace-lockfile=false");
        write("pnpm-workspace.yaml", "packages: [p/*]\nsharedWorkspaceLockfile: false\n" + settings);
        manifest("p/a/package.json", "`name`: `a`,");
        assertTrue(install(manager, "").contains("denied"));

        decide("p/a");
        assertFalse(Files.exists(project.resolve("p/a/pnpm-workspace.yaml")));
        assertEquals(APPROVED, install(manager, ""));
        assertEquals(APPROVED, install(manager, "p/a"));
    }

    @Test
    void bunAlsoObeysAWorkspacesListSoADenialIsRefused() throws IOException {
        write("package.json", "{`workspaces`: [`p/*`], `trustedDependencies`: []}");
        manifest("p/a/package.json", "`name`: `a`, `trustedDependencies`: [`denied`],");
        assertEquals(List.of("denied"), install(RealManager.BUN, ""));

        String refusal =
                assertThrows(BehaviorLockException.class, () -> decide("")).getMessage();
        assertTrue(refusal.contains("p/a/package.json"), refusal);
    }

    @Test
    void npmHeedsThePinOfAPackageWhoseAddressHasNoVersion() throws IOException {
        for (String version : List.of("3.0.0", "3.0.1")) {
            FixturePackage fixture = marking("@scope/opaque", version, "");
            String path = "download/@scope/opaque/" + version + "/e6b459f3";
            Map<String, String> dist = Map.of("tarball", registry.url() + path, "integrity", fixture.integrity());
            registry.publish(fixture, metadata -> metadata.put("dist", dist))
                    .script(path, Integer.MAX_VALUE, exchange -> {
                        exchange.sendResponseHeaders(200, 0);
                        exchange.getResponseBody().write(fixture.tarball());
                    });
        }
        Path manifest = write("package.json", "{" + NPM_12 + "`dependencies`: {`@scope/opaque`: `3.0.0`}}");
        install(RealManager.NPM_12, "");
        call("", approvals -> approvals.approve(List.of("@scope/opaque")));
        assertEquals(List.of("@scope/opaque"), install(RealManager.NPM_12, ""));

        Files.writeString(manifest, Files.readString(manifest).replace("\"3.0.0\"", "\"3.0.1\""));
        assertEquals(List.of(), install(RealManager.NPM_12, ""));
        call("", ScriptApprovals::renew);
        assertEquals(List.of("@scope/opaque"), install(RealManager.NPM_12, ""));
        assertFalse(Files.readString(manifest).contains("3.0.0"));

        call("", approvals -> approvals.deny(List.of("@scope/opaque")));
        assertEquals(List.of(), install(RealManager.NPM_12, ""));
    }
}
