package dev.behaviorlock.npm.lockfile;

import static dev.behaviorlock.npm.lockfile.RealLockfilesTest.node;
import static dev.behaviorlock.npm.lockfile.RealLockfilesTest.parse;
import static dev.behaviorlock.npm.lockfile.RealLockfilesTest.text;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.npm.syntax.DocumentException;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UntrustedLockfileTest {
    private static String npm(String packages) {
        return ("{'lockfileVersion': 3, 'packages': {'': {},\n" + packages + "}}").replace('\'', '"');
    }

    private static void refused(String text, String cause) {
        String message =
                assertThrows(DocumentException.class, () -> parse(text)).getMessage();
        assertTrue(message.contains(cause), message);
    }

    private static LockEntry only(String text) {
        List<LockNode> nodes = parse(text).nodes();
        assertEquals(1, nodes.size());
        return nodes.get(0).entry();
    }

    @Test
    void whatIsNoLockfileIsNamed() {
        refused(" \n", "is empty");
        refused("PK\3\4\0\0", "is a binary file");
        refused("#!/usr/bin/env bun\nbun-lockfile-format-v0\n\0", "--save-text-lockfile");
        refused(text("project/package.json"), "is a package.json");
        refused("{}", "is not a lockfile");
        refused("[]", "is not a lockfile");
        refused("{\"lockfileVersion\": 3, \"packages\": {},}", "not valid JSON");
        refused("version https://git-lfs.invalid/spec/v1\n", "is not a lockfile");
        refused("{\"lockfileVersion\": 9}", "only npm's versions 1 to 4");
        refused("lockfileVersion: 4\n", "versions 5, 6 and 9");
    }

    @Test
    void aProjectWithoutDependenciesHasALockfileToo() {
        for (String text : List.of(
                "{\"lockfileVersion\": 1}", "# yarn lockfile v1\n", "lockfileVersion: '9.0'\nimporters:\n  .: {}\n")) {
            assertEquals(List.of(), parse(text).nodes());
        }
    }

    @Test
    void aFileThatIsCutShortIsRefused() {
        refused(text("npm-11/package-lock.json").substring(0, 5000), "not valid JSON");
        String pnpm = text("pnpm-9/pnpm-lock.yaml");
        refused(pnpm.substring(0, pnpm.indexOf("snapshots:")), "has no entry under \"snapshots\"");
        refused(pnpm.substring(0, pnpm.indexOf("\npackages:")), "which has no entry");
        for (String end : List.of("excludeLinksFromLockfile: false", "importers:", "  .:", "    dependencies:")) {
            refused(pnpm.substring(0, pnpm.indexOf(end) + end.length()), "cut short");
        }
        String two = text("pnpm-12/pnpm-lock.yaml");
        refused(two.substring(0, two.lastIndexOf("---") + 4), "cut short");
    }

    @ParameterizedTest
    @ValueSource(strings = {"..", "../../x", "@a/..", "@../a", "/etc", "a/b", ".bin", "a b", "node_modules", ""})
    void noNameCanLeaveItsDirectory(String name) {
        String cause = "where a package name belongs";
        refused(npm("'node_modules/" + name + "': {'version': '1.0.0'}"), cause);
        refused(npm("'node_modules/a': {'version': '1.0.0', 'name': '" + name + "'}"), cause);
        refused(npm("'node_modules/a': {'version': '1.0.0', 'dependencies': {'" + name + "': '1'}}"), cause);
        refused("# yarn lockfile v1\n\"" + name + "@1\":\n  version \"1.0.0\"\n", cause);
        refused(text("pnpm-9/pnpm-lock.yaml").replace("      ms: 2.0.0", "      '" + name + "': ms@2.0.0"), cause);
        refused(text("bun/bun.lock").replace("[\"ms@2.0.0\"", "[\"" + name + "@2.0.0\""), cause);
    }

    @ParameterizedTest
    @ValueSource(strings = {"x", "\\n", "\\r", "\\u2028"})
    void aLineBreakInAPathHidesNothing(String character) {
        refused(npm("'node_modules/a" + character + "/../b/node_modules/c': {'version': '1.0.0'}"), "not plain");
        String entry = "'node_modules/a': {'version': '1.0.0', 'integrity': 'sha512-A', 'resolved': '%s'}";
        for (String address : List.of("file:a%s.tgz", "https://other.invalid/%s/../a/-/a-1.0.0.tgz")) {
            assertEquals(
                    LockEntry.Origin.EXTERNAL,
                    only(npm(entry.formatted(address.formatted(character)))).origin());
        }
    }

    @Test
    void anEntryCannotHideBehindADuplicateOrAnAlias() {
        refused(npm("'node_modules/a': {'version': '1.0.0'},\n'node_modules/a': {'version': '2.0.0'}"), "line 3");
        refused("# yarn lockfile v1\na@1:\n  version \"1.0.0\"\na@1, a@2:\n  version \"2.0.0\"\n", "repeats");
        refused("lockfileVersion: '9.0'\nx: &x {}\npackages: *x\n", "alias");
        refused("lockfileVersion: '9.0'\n<<: {packages: {}}\n", "merge key");
        refused("{\"lockfileVersion\": 3, \"x\": " + "[".repeat(500), "nested deeper");
    }

    @Test
    void aBundledMarkCountsOnlyInsideAPackageThatBundles() {
        String inner = "'node_modules/a/node_modules/b': {'version': '1.0.0', 'inBundle': true}";
        assertEquals(
                "b@1.0.0",
                only(npm("'node_modules/b': {'version': '1.0.0', 'inBundle': true}"))
                        .id());
        assertEquals(
                2,
                parse(npm("'node_modules/a': {'version': '1.0.0'}," + inner))
                        .nodes()
                        .size());
        assertEquals(
                "a@1.0.0",
                only(npm("'node_modules/a': {'version': '1.0.0', 'bundleDependencies': ['b']}," + inner))
                        .id());
    }

    @ParameterizedTest
    @CsvSource({
        "https://ours.invalid/download/a/123, '', REGISTRY, https://ours.invalid/download/a/123",
        "https://mirror.invalid/a/-/a-1.0.0.tgz, sha512-A, REGISTRY, ''",
        "https://mirror.invalid/a/-/a-1.0.0.tgz, sha1-B sha512-A, REGISTRY, ''",
        "https://other.invalid/a/-/a-1.0.0.tgz, '', EXTERNAL, https://other.invalid/a/-/a-1.0.0.tgz",
        "https://other.invalid/a/-/a-1.0.0.tgz, md5-A, EXTERNAL, https://other.invalid/a/-/a-1.0.0.tgz",
        "https://other.invalid/a/-/a-1.0.0.tgz, sha512-A sha512-B, EXTERNAL, https://other.invalid/a/-/a-1.0.0.tgz",
        "https://other.invalid/b/-/b-1.0.0.tgz, sha512-A, EXTERNAL, https://other.invalid/b/-/b-1.0.0.tgz",
        "https://github.com/u/r/tree/main/a/-/a-1.0.0.tgz, sha512-A, EXTERNAL, https://github.com/u/r/tree/main/a/-/a-1.0.0.tgz",
        "https://WWW.Bitbucket.org/u/r/a/-/a-1.0.0.tgz, sha512-A, EXTERNAL, https://WWW.Bitbucket.org/u/r/a/-/a-1.0.0.tgz",
        "https://%67ithub.com/u/r/tree/a/-/a-1.0.0.tgz, sha512-A, EXTERNAL, https://%67ithub.com/u/r/tree/a/-/a-1.0.0.tgz",
        "https://other.invalid/r.git#/a/-/a-1.0.0.tgz, sha512-A, EXTERNAL, https://other.invalid/r.git#/a/-/a-1.0.0.tgz",
        "https://other.invalid/a/-/a-1.0.0.tgz, sha1-A sha224-B, EXTERNAL, https://other.invalid/a/-/a-1.0.0.tgz",
        "file:node_modules/b/inner, '', EXTERNAL, link:node_modules/b/inner",
        "git+https://token@git.invalid/a.git#1, '', EXTERNAL, git+https://git.invalid/a.git#1",
        "git+ssh://git@git.invalid/a.git#1, '', EXTERNAL, git+ssh://git@git.invalid/a.git#1",
        "file:../../a.tgz, sha512-A, EXTERNAL, file:../../a.tgz"
    })
    void anAddressIsKeptForFetchingOnlyWithinTheRegistry(
            String resolved, String integrity, LockEntry.Origin origin, String address) {
        LockEntry entry = only(npm("'node_modules/a': {'version': '1.0.0', 'resolved': '" + resolved
                + "', 'integrity': '" + integrity + "'}"));
        assertEquals(origin, entry.origin());
        assertEquals(address, entry.address());
    }

    @Test
    void aVersionThatIsNotExactIsNotFetched() {
        for (String version : List.of("latest", "../../x", "github:a/b", "")) {
            assertEquals(
                    LockEntry.Origin.EXTERNAL,
                    only(npm("'node_modules/a': {'version': '" + version + "'}"))
                            .origin());
        }
    }

    private static String berry(String resolution, String conditions) {
        return "__metadata:\n  version: 8\n\"a@npm:1\":\n  version: 1.0.0\n  resolution: \"" + resolution
                + "\"\n  conditions: \"" + conditions + "\"\n";
    }

    @Test
    void berryFetchesWhatItsResolutionSays() {
        assertEquals("b@2.0.0", only(berry("b@npm:2.0.0", "")).id());
        LockEntry elsewhere =
                only(berry("a@npm:1.0.0::__archiveUrl=https%3A%2F%2Fother.invalid%2Fa%2F-%2Fa-1.0.0.tgz", ""));
        assertEquals(LockEntry.Origin.EXTERNAL, elsewhere.origin());
    }

    @ParameterizedTest
    @CsvSource({
        "os=linux & cpu=x64 & libc=glibc, true",
        "os=linux & cpu=x64 & libc=musl, false",
        "(os=darwin | os=linux) & cpu=x64, true",
        "(os=darwin | os=win32), false",
        "!os=win32, true",
        "!os=linux, false",
        "os=darwin | cpu=x64, true",
        "(os=darwin | cpu=x64), true"
    })
    void aConditionExcludesOnlyWhatYarnExcludes(String conditions, boolean installed) {
        assertEquals(
                installed, only(berry("a@npm:1.0.0", conditions)).platforms().allow("x86_64", "glibc"));
    }

    @Test
    void anOldYarnEntryHasItsDigestAfterTheAddress() {
        String lock =
                "# yarn lockfile v1\na@1:\n  version \"1.0.0\"\n  resolved \"https://mirror.invalid/a/-/a-1.0.0.tgz#"
                        + "00".repeat(20) + "\"\n  dependencies:\n    b \"2\"\n";
        assertEquals("sha1-" + "A".repeat(27) + "=", only(lock).integrity());
        assertEquals(Set.of("b"), node(parse(lock), "a@1.0.0").unpinned());
    }
}
