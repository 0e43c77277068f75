package dev.behaviorlock.npm.review;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.common.concurrent.Parallel;
import dev.behaviorlock.engine.Mode;
import dev.behaviorlock.npm.BehaviorLock;
import dev.behaviorlock.npm.InstallScript;
import dev.behaviorlock.npm.InstallScripts;
import dev.behaviorlock.npm.ScriptApprovals;
import dev.behaviorlock.npm.testing.FixturePackage;
import dev.behaviorlock.npm.testing.TestRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScriptApprovalsTest extends ProjectFixture {
    private static final String NPM = "`packageManager`: `npm@12.0.0`, ";

    private InstallScripts call(Path project, Function<ScriptApprovals, InstallScripts> work) {
        try (BehaviorLock lock = builder().build()) {
            return work.apply(lock.approvals(project));
        }
    }

    private static Path manifest(Path lockfile, String text) {
        return write(lockfile.resolveSibling("package.json"), text.replace('`', '"'));
    }

    /** npm heeds a pin only if the lockfile has the tarball's address. */
    private Path npmProject(FixturePackage... packages) {
        Path lockfile = head(packages);
        String text = Lockfiles.NPM.of(packages);
        for (FixturePackage each : packages) {
            String start = "\"node_modules/" + each.name() + "\": {";
            text = text.replace(
                    start, start + "\"resolved\": \"" + registry.url() + TestRegistry.tarballPath(each) + "\",");
        }
        return write(lockfile, text);
    }

    private InstallScripts deny(Path project, String name) {
        return call(project, approvals -> approvals.deny(List.of(name)));
    }

    private static String read(Path file) throws IOException {
        return Files.readString(file).replace('"', '`');
    }

    @Test
    void theListSaysWhatEachScriptDoesAndWhetherItIsNeeded() {
        registry.publish(scripted("needed", "1.0.0", ""));
        Path project = npmProject(
                scripted("needed", "2.0.0", looksUp("new.invalid") + "; require('fs').writeFileSync('made.js', '')")
                        .file("index.js", "require('./made.js')"),
                scripted("banner", "1.0.0", "").file("index.js", ""),
                scripted("mac", "1.0.0", READS_NPMRC)
                        .field("os", List.of("darwin"))
                        .field("optional", true),
                FixturePackage.named("plain", "1.0.0"));
        manifest(project, "{" + NPM + "`allowScripts`: {`needed@1.0.0`: true, `banner`: true}}");

        InstallScripts listed = call(project, ScriptApprovals::list);
        assertTrue(listed.isComplete());
        assertEquals("[banner@1.0.0, mac@1.0.0, needed@2.0.0]", listed.scripts().toString());
        InstallScript banner = listed.scripts().get(0);
        assertTrue(banner.isApprovedByName());
        contains(banner.summary(), "touches no secret");
        assertEquals(Optional.of(true), banner.loadsWithout());
        InstallScript mac = listed.scripts().get(1);
        assertEquals(Optional.of("darwin"), mac.otherPlatform());
        contains(mac.summary(), "credentials in ~/.npmrc");
        InstallScript needed = listed.scripts().get(2);
        assertFalse(needed.isApproved());
        contains(needed.summary(), "contacts new.invalid");
        assertEquals(Optional.of("1.0.0"), needed.approvedVersion());
        contains(needed.sinceApproved().orElseThrow().added(), "BL202");
        assertEquals(Optional.of(false), needed.loadsWithout());
        assertEquals("does not load", needed.loading());
    }

    @Test
    @Tag("registry") // Only because it is slow.
    void aPinMovesOnlyWhereNothingWasAdded() throws IOException {
        String old = looksUp("old.invalid");
        registry.publish(scripted("same", "1.0.0", old), scripted("more", "1.0.0", old));
        Path project = npmProject(
                scripted("same", "1.1.0", old),
                scripted("more", "1.1.0", old + "; require('fs').writeFileSync('x', '')"),
                scripted("gone", "1.1.0", ""),
                scripted("never", "1.0.0", ""));
        String before = "{" + NPM + "`allowScripts`: {`same@1.0.0`: true, `more@1.0.0`: true, `gone@1.0.0`: true}}";
        Path manifest = manifest(project, before);

        InstallScripts renewed = call(project, ScriptApprovals::renew);
        assertEquals(before.replace("same@1.0.0", "same@1.1.0"), read(manifest));
        contains(renewed.notes(), "more@1.1.0 was not renewed: it does more than 1.0.0 (BL401)");
        contains(renewed.notes(), "gone@1.1.0 was not renewed: it could not be compared");
        assertFalse(renewed.isComplete());
    }

    @Test
    void whatOnlyTheLockfileAnnouncesCanBeDecidedToo() throws IOException {
        Path project = head(FixturePackage.named("prebuilt", "1.0.0"));
        write(project, Files.readString(project).replace("\"version\"", "\"hasInstallScript\": true, \"version\""));
        Path manifest = manifest(project, "{" + NPM + "`name`: `app`}");

        contains(call(project, ScriptApprovals::list).scripts().get(0).summary(), "the tarball has none");
        refused(
                "npm would not heed the pin of prebuilt@1.0.0",
                () -> call(project, approvals -> approvals.approve(List.of("prebuilt"))));
        assertFalse(read(manifest).contains("allowScripts"));
        assertTrue(deny(project, "prebuilt").scripts().get(0).isDenied());
    }

    @Test
    void whatIsEditedWhileRenewObservesStays() throws IOException {
        registry.publish(scripted("a", "1.0.0", ""), scripted("b", "1.0.0", ""));
        Path project = npmProject(scripted("a", "1.1.0", ""), scripted("b", "1.1.0", ""));
        Path manifest = manifest(project, "{" + NPM + "`allowScripts`: {`a@1.0.0`: true, `b@1.0.0`: true}}");
        String edited = "{" + NPM + "`private`: true, `allowScripts`: {`a`: false, `b@1.0.0`: true}}";
        byte[] old = scripted("a", "1.0.0", "").tarball();
        // The pinned version is fetched only once the pins have been read.
        registry.script("a-1.0.0.tgz", 1, exchange -> {
            manifest(project, edited);
            exchange.sendResponseHeaders(200, old.length);
            exchange.getResponseBody().write(old);
        });

        InstallScripts renewed = call(project, ScriptApprovals::renew);

        assertEquals(edited.replace("b@1.0.0", "b@1.1.0"), read(manifest));
        assertTrue(renewed.scripts().get(0).isDenied());
        contains(renewed.notes(), "a@1.1.0 was not renewed: its entry was changed");
    }

    @Test
    void decisionsThatAreMadeAtOnceAllStay() throws IOException {
        List<String> names = List.of("a", "b", "c", "d");
        Path project = npmProject(
                names.stream().map(name -> scripted(name, "1.0.0", "")).toArray(FixturePackage[]::new));
        Path manifest = manifest(project, "{" + NPM + "`allowScripts`: {}}");

        Parallel.map(names, names.size(), name -> deny(project, name));

        contains(read(manifest), "{`a`: false, `b`: false, `c`: false, `d`: false}");
    }

    /** Each row has a format, the project's package.json, another file with its text, and the cause. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "NPM  | {`packageManager`: `npm@10.9.2`} | x | x | npm 10.9.2 (from package.json) runs every",
                "NPM  | {`devEngines`: {`packageManager`: {`name`: `npm`, `version`: `11.15.0`}}} | x | x | Use npm 11.16 or later",
                "NPM  | {`packageManager`: `yarn@4.0.0`} | x | x | asks for yarn",
                "NPM  | {`packageManager`: `npm@12.0.0`} | .npmrc | dangerously-allow-all-scripts=true | every script runs",
                "NPM  | {} | ../package.json | {`workspaces`: [`p*`]} | this is a workspace of",
                "BUN  | {`workspaces`: [`m`]} | m/package.json | {`trustedDependencies`: [`a`]} | also obeys trustedDependencies in m",
                "PNPM | {} | x | x | nothing says which one",
                "PNPM | {`packageManager`: `pnpm@11.0.0`} | pnpm-workspace.yaml | dangerouslyAllowAllBuilds: true | every script runs",
                "PNPM | {`packageManager`: `pnpm@10.9.0`} | .npmrc | dangerously-allow-all-builds=true | every script runs",
                "PNPM | {`packageManager`: `pnpm@10.9.0`} | .npmrc | only-built-dependencies[]=a | in .npmrc",
                "PNPM | {`packageManager`: `pnpm@10.30.0`, `pnpm`: {`onlyBuiltDependencies`: [`a`]}} | pnpm-workspace.yaml | allowBuilds: {a: false} | can override",
                "PNPM | {`packageManager`: `pnpm@9.0.0`, `pnpm`: {`onlyBuiltDependenciesFile`: `x`}} | x | [`a`] | whatever the file"
            })
    void whatTheManagerWouldNotObeyIsNeitherWrittenNorShown(
            Lockfiles kind, String fields, String file, String text, String cause) throws IOException {
        policy = policy.toBuilder().mode(Mode.STATIC).build();
        Path project = project("p", kind, scripted("a", "1.0.0", ""));
        Path manifest = manifest(project, fields);
        write(project.resolveSibling(file), text.replace('`', '"'));

        try (BehaviorLock lock =
                builder().environment(Map.of("HOME", home.toString())).build()) {
            refused(cause, () -> lock.approvals(project).deny(List.of("a")));
            InstallScripts listed = lock.approvals(project).list();
            contains(listed.notes(), cause);
            assertFalse(listed.scripts().get(0).isDenied());
        }
        assertEquals(fields, read(manifest));
    }

    @Test
    void withoutAWordFromTheProjectTheManagerOnThePathCounts() throws IOException {
        Path project = project("p", Lockfiles.PNPM, scripted("a", "1.0.0", ""));
        Path manifest = manifest(project, "{}");
        write(home.resolve("pnpm/package.json"), "{\"name\": \"pnpm\", \"version\": \"9.1.0\"}");
        Path program = write(home.resolve("pnpm/bin/pnpm.cjs"), "");
        assertTrue(program.toFile().setExecutable(true));
        Path bin = Files.createDirectory(home.resolve("bin"));
        Files.createSymbolicLink(bin.resolve("pnpm"), program);

        try (BehaviorLock lock = builder()
                .environment(Map.of("HOME", home.toString(), "PATH", bin.toString()))
                .build()) {
            contains(lock.approvals(project).deny(List.of("a")).notes(), "chosen for pnpm 9.1.0");
        }
        assertEquals("{`pnpm`: {`ignoredBuiltDependencies`: [`a`], `onlyBuiltDependencies`: []}}", read(manifest));
    }

    @Test
    void aMemberKeepsThePinsOfOtherMembersAndRefusesASecondWorkspaceFile() throws IOException {
        Path project = project("root/p/a", Lockfiles.PNPM, scripted("a", "2.0.0", ""));
        manifest(project, "{}");
        write(home.resolve("root/package.json"), "{\"packageManager\": \"pnpm@11.0.0\"}");
        String start = "packages: [p/*]\nsharedWorkspaceLockfile: false\nallowBuilds:\n  a@1.0.0: true\n";
        Path workspace = write(home.resolve("root/pnpm-workspace.yaml"), start);

        contains(
                call(project, approvals -> approvals.approve(List.of("a"))).notes(), "Wrote ../../pnpm-workspace.yaml");
        assertEquals(start + "  a@2.0.0: true\n", read(workspace));

        write(home.resolve("root/package.json"), "{\"packageManager\": \"pnpm@10.30.0\"}");
        manifest(project, "{`pnpm`: {`onlyBuiltDependencies`: [`a`]}}");
        refused("can override the workspace's", () -> deny(project, "a"));
        write(project.resolveSibling("pnpm-workspace.yaml"), "allowBuilds:\n  a: false\n");
        refused("Remove the second", () -> deny(project, "a"));
    }

    @Test
    void anApprovalByNameIsComparedWithACommit() throws Exception {
        Path project = project("bun", Lockfiles.BUN, scripted("a", "1.0.0", ""));
        manifest(project, "{`trustedDependencies`: [`a`]}");
        git(project.getParent(), "init", "-q");
        commit(project.getParent());
        project("bun", Lockfiles.BUN, scripted("a", "2.0.0", looksUp("a.invalid")));
        InstallScript script = call(project, approvals -> approvals.listSince("HEAD"))
                .scripts()
                .get(0);
        assertEquals(Optional.of("1.0.0"), script.approvedVersion());
        contains(script.sinceApproved().orElseThrow().added(), "BL202");
    }

    @Test
    void eachManagerHasItsOwnPlace() throws IOException {
        FixturePackage[] packages = {scripted("a", "2.0.0", ""), scripted("b", "1.0.0", "")};
        Function<ScriptApprovals, InstallScripts> decide = approvals -> {
            approvals.approve(List.of("a"));
            return approvals.deny(List.of("b"));
        };
        Path pnpm = project("pnpm", Lockfiles.PNPM, packages);
        manifest(pnpm, "{`packageManager`: `pnpm@11.0.0+sha512.ab`}");
        Path workspace =
                write(pnpm.resolveSibling("pnpm-workspace.yaml"), "allowBuilds:\n  a: set this to true or false\n");
        call(pnpm, decide);
        assertEquals("allowBuilds:\n  a@2.0.0: true\n  b: false\n", read(workspace));

        Path berry = project("berry", Lockfiles.BERRY, packages);
        Path meta = manifest(berry, "{`dependenciesMeta`: {`a`: {`built`: false, `unplugged`: true}}}");
        contains(call(berry, decide).notes(), "enableScripts: false");
        assertEquals(
                "{`dependenciesMeta`: {`a`: {`unplugged`: true}, `a@2.0.0`: {`built`: true}, `b`: {`built`: false}}}",
                read(meta));

        Path bun = project("bun", Lockfiles.BUN, packages);
        Path trusted = manifest(bun, "{`trustedDependencies`: [`b`]}");
        assertTrue(call(bun, decide).scripts().get(0).isDenied());
        assertEquals("{`trustedDependencies`: [`a`], `ignoreScripts`: [`b`]}", read(trusted));

        Path yarn = project("yarn", Lockfiles.YARN, packages);
        manifest(yarn, "{}");
        refused("Yarn 1 runs every install script", () -> call(yarn, decide));
    }

    @Test
    void oneWrongNameRecordsNothingAndOneVersionLeavesTheOthers() throws IOException {
        Path project = project(
                "p",
                Lockfiles.PNPM,
                scripted("a", "1.0.0", ""),
                scripted("a", "2.0.0", ""),
                FixturePackage.named("plain", "1.0.0"));
        manifest(project, "{`packageManager`: `pnpm@11.0.0`}");
        Path workspace = write(project.resolveSibling("pnpm-workspace.yaml"), "allowBuilds:\n  a: false\n");
        for (String wrong : List.of("plain", "typo", "a@3.0.0")) {
            refused("nothing was recorded", () -> call(project, approvals -> approvals.approve(List.of("a", wrong))));
        }
        assertEquals("allowBuilds:\n  a: false\n", read(workspace));
        call(project, approvals -> approvals.approve(List.of("a@2.0.0")));
        assertEquals("allowBuilds:\n  a@1.0.0: false\n  a@2.0.0: true\n", read(workspace));
    }
}
