package dev.behaviorlock.npm.tarball;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.npm.testing.RawTar;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

/** Model-written tarballs. What each package manager makes of them was seen with npm 12, pnpm 11, Yarn 1 and 4, and bun 1.5. */
class DisputedEntriesTest {
    private static final String MANIFEST = "{\"name\":\"a\",\"version\":\"1.0.0\"}";

    @TempDir
    Path temp;

    private static RawTar tar() {
        return new RawTar().file("package/package.json", MANIFEST).file("package/a.js", "A");
    }

    private Map<String, String> disputed(RawTar tar) throws IOException {
        TarballStore store = new TarballStore(new DownloadCache(temp), TarballLimits.DEFAULT);
        TarballSummary contents = store.add(new ByteArrayInputStream(tar.gzipped()), null, "a");
        assertEquals(contents.disputed(), store.known(contents.integrity()).disputed());
        return contents.disputed();
    }

    private Executable names(String entry, String how, RawTar tar) {
        return () -> {
            Map<String, String> found = disputed(tar);
            assertTrue(found.getOrDefault(entry, "").contains(how), entry + ": " + found);
        };
    }

    private Executable replaces(String entry, String how) {
        return names(entry, how, tar().file(entry, "B"));
    }

    private Executable quiet(RawTar tar) {
        return () -> assertEquals(Map.of(), disputed(tar));
    }

    @Test
    void aPathThatLeadsElsewhereIsNamed() {
        assertAll(
                replaces("package/x/../a.js", "with pnpm, Yarn 1 a.js has other bytes than with npm"),
                replaces("package/../../b.js", "with pnpm, Yarn 1 b.js is a file that npm lacks"),
                replaces("./package/a.js", "with Yarn 4 a.js has other bytes"),
                replaces("./a.js", "with Yarn 4 a.js has other bytes"),
                replaces("../a.js", "with Yarn 4 a.js has other bytes"),
                replaces("a.js", "with pnpm a.js has other bytes"),
                replaces("package\\a.js", "with pnpm a.js has other bytes"),
                replaces("package/.\\a.js", "with pnpm a.js has other bytes"),
                replaces("package/a.js/b.js", "a.js/b.js is a file that npm lacks"));
    }

    @Test
    void soIsALinkOrAnOddType() {
        assertAll(
                names("package/a.js", "with pnpm, Yarn 1 a.js is a link", tar().link("package/a.js", '1', "package/b")),
                names("package/binding.gyp", "with Yarn 1, Yarn 4", tar().link("package/binding.gyp", '2', "a.js")),
                names(
                        "package/b",
                        "is a link",
                        tar().link("package/b", '2', "a.js").file("package/b", "B")),
                names(
                        "package/d.md",
                        "is a link",
                        tar().link("package/d.md", '2', "e.md").file("package/d.md/x", "B")),
                names("package/a.js", "with Yarn 4", tar().entry("package/a.js", '7', 0644, "B")),
                names("package/a.js", "with bun", tar().entry("package/a.js", 'Z', 0644, "B")));
    }

    @Test
    void soIsAnEntryThatOnlySomeReach() {
        assertAll(
                names("package/b", "pnpm stops", tar().raw(new byte[512]).file("package/b", "B")),
                names("package/b", "only Yarn 1", tar().raw(new byte[2048]).file("package/b", "B")),
                names(
                        "package/b",
                        "npm passes over",
                        tar().entry("package/b", '0', 0644, "", h -> h.put(157, (byte) 'x'))),
                names(
                        "package/b",
                        "different names",
                        tar().pax("path", "package/b").pax("mtime", "1").file("package/c", "B")),
                names(
                        "x/b",
                        "different names",
                        tar().entry(
                                        "x/b",
                                        '0',
                                        0644,
                                        "B",
                                        h -> h.put(257, "ustar  \0".getBytes(UTF_8))
                                                .put(345, "package".getBytes(UTF_8)))));
    }

    @Test
    void soIsAFileFromWhichOnlySomeTakeScripts() {
        String twice = "{\"scripts\":{\"install\":\"first\"},\"scripts\":{}}";
        String notes = "{\"manifest\":{\"scripts\":{\"install\":\"other\"}}}";
        assertAll(
                names("package.json", "bun takes", new RawTar().file("package/package.json", twice)),
                names(".yarn-metadata.json", "Yarn 1 takes", tar().file("package/.yarn-metadata.json", notes)),
                names("package/.gitignore", "npm lacks", tar().file("package/.gitignore", "require('fs')")));
    }

    @Test
    void aDifferenceThatCannotMatterIsQuiet() {
        assertAll(
                quiet(new RawTar().file("node v1.0/package.json", MANIFEST).file("node v1.0/lib/a.js", "A")),
                quiet(tar().file("package/./a.js", "A").file("package/b//c.js", "C")),
                quiet(tar().file("package/x/../a.js", "A").file("a.js", "A")),
                quiet(tar().file("package/a.js", "the last wins everywhere")),
                quiet(tar().file("package/a\\b.js", "B").file("package/[...all]/a..b.js", "B")),
                quiet(tar().file("package/.npmignore", "test").file("package/.gitignore", "# f(x)\n* (copy)\n*.log")),
                quiet(tar().file("._package", "\0\5\26\7Mac OS X")),
                quiet(tar().link("package/README.md", '2', "../../README.md")),
                quiet(tar().entry("pax_global_header", 'g', 0644, "13 comment=x\n")
                        .pax("path", "package/b")
                        .file("c", "B")),
                quiet(tar().raw(new byte[1024]).raw("padding".repeat(200).getBytes(UTF_8))),
                quiet(tar().file("package/node_modules/b/package.json", "{\"bin\":{\"b\":\"cli.js\"}}")
                        .file("package/node_modules/b/cli.js", "")
                        .link("package/node_modules/.bin/b", '2', "../b/cli.js")),
                quiet(tar().file("package/.yarn-metadata.json", "{\"manifest\":" + MANIFEST + "}")),
                quiet(new RawTar().file("package/package.json", "{\"scripts\":{\"test\":\"a\",\"test\":\"b\"}}")));
    }

    @Test
    void theTextChangesWithWhatIsHiddenAndWithNothingElse() throws IOException {
        assertNotEquals(disputed(tar().file("package/x/../b", "1")), disputed(tar().file("package/x/../b", "2")));
        assertEquals(
                disputed(tar().file("package/x/../b", "1")),
                disputed(tar().file("package/x/../b", "1").file("package/c", "")));
        assertNotEquals(
                disputed(tar().file("package/b", "1").link("package/c", '2', "b")),
                disputed(tar().file("package/b", "2").link("package/c", '2', "b")));
    }

    @Test
    void aFloodOfThemIsCounted() throws IOException {
        RawTar tar = tar();
        for (int i = 0; i < 50; i++) {
            tar.file("package/x/../" + i, "B");
        }
        assertAll(names("(more)", "30 further entries", tar));
        assertEquals(21, disputed(tar).size());
    }
}
