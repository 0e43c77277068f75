package dev.behaviorlock.npm.review;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.npm.BehaviorLock;
import dev.behaviorlock.npm.InstallScript;
import dev.behaviorlock.npm.InstallScripts;
import dev.behaviorlock.npm.ScriptApprovals;
import dev.behaviorlock.npm.testing.FixturePackage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class ScriptApprovalsTest extends ProjectFixture {
    private InstallScripts call(Path project, Function<ScriptApprovals, InstallScripts> work) {
        try (BehaviorLock lock = builder().build()) {
            return work.apply(lock.approvals(project));
        }
    }

    private static Path manifest(Path lockfile, String text) {
        return write(lockfile.resolveSibling("package.json"), text.replace('`', '"'));
    }

    private static String read(Path file) throws IOException {
        return Files.readString(file).replace('"', '`');
    }

    @Test
    void theListSaysWhatEachScriptDoesAndWhetherItIsNeeded() {
        registry.publish(scripted("needed", "1.0.0", ""));
        Path project = head(
                scripted("needed", "2.0.0", looksUp("new.invalid") + "; require('fs').writeFileSync('made.js', '')")
                        .file("index.js", "require('./made.js')"),
                scripted("banner", "1.0.0", "").file("index.js", ""),
                scripted("mac", "1.0.0", READS_NPMRC)
                        .field("os", List.of("darwin"))
                        .field("optional", true),
                FixturePackage.named("plain", "1.0.0"));
        manifest(project, "{`allowScripts`: {`needed@1.0.0`: true, `banner`: true}}");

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
        Path project = head(
                scripted("same", "1.1.0", old),
                scripted("more", "1.1.0", old + "; require('fs').writeFileSync('x', '')"),
                scripted("gone", "1.1.0", ""),
                scripted("never", "1.0.0", ""));
        String before = "{`allowScripts`: {`same@1.0.0`: true, `more@1.0.0`: true, `gone@1.0.0`: true}}";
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
        manifest(project, "{}");
        contains(call(project, ScriptApprovals::list).scripts().get(0).summary(), "the tarball has none");
        contains(
                call(project, approvals -> approvals.approve(List.of("prebuilt")))
                        .notes(),
                "npm will not heed the pin of prebuilt@1.0.0");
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
        manifest(pnpm, "{}");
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
        call(bun, decide);
        assertEquals("{`trustedDependencies`: [`a`]}", read(trusted));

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
        manifest(project, "{}");
        Path workspace = write(project.resolveSibling("pnpm-workspace.yaml"), "allowBuilds:\n  a: false\n");
        for (String wrong : List.of("plain", "typo", "a@3.0.0")) {
            refused("nothing was recorded", () -> call(project, approvals -> approvals.approve(List.of("a", wrong))));
        }
        assertEquals("allowBuilds:\n  a: false\n", read(workspace));
        call(project, approvals -> approvals.approve(List.of("a@2.0.0")));
        assertEquals("allowBuilds:\n  a@1.0.0: false\n  a@2.0.0: true\n", read(workspace));
    }
}
