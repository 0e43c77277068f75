package dev.behaviorlock.npm.tarball;

import static dev.behaviorlock.npm.testing.Failures.assertRefused;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.npm.testing.RawTar;
import dev.behaviorlock.npm.testing.RealNpm;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

class ExtractionTest {
    private static final TarballLimits SMALL = new TarballLimits(1 << 20, 2 << 20, 50, 8, 1 << 20);

    @TempDir
    Path temp;

    private final Map<String, byte[]> odd = new TreeMap<>();

    @Test
    void laysOutOddTarballsAsNpmDoes() throws Exception {
        String deep = "package/" + "directory/".repeat(14) + "file.js";
        odd.put(
                "root",
                new RawTar()
                        .file("any name/package.json", manifest("root"))
                        .file("other/a", "1")
                        .file("top", "2")
                        .gzipped());
        odd.put(
                "dot",
                new RawTar()
                        .file("./package.json", manifest("dot"))
                        .file("./package/a", "1")
                        .file("p/./b//c", "2")
                        .gzipped());
        odd.put("plain", start("plain").plain());
        odd.put(
                "unfinished",
                RawTar.gzip(start("unfinished").file("package/a", "1").unfinished()));
        odd.put(
                "members",
                new RawTar()
                        .raw(RawTar.gzip(start("members").unfinished()))
                        .raw(new RawTar().file("package/second", "1").gzipped())
                        .unfinished());
        add("pax", tar -> tar.pax("path", deep).file("package/short", "1").file("package/next", "2"));
        add("gnu", tar -> tar.entry("././@LongLink", 'L', 0644, deep + "\0").file("package/short", "1"));
        add("prefix", tar -> tar.entry("b/c", '0', 0644, "1", header -> header.put(345, "package/a".getBytes(UTF_8))));
        add(
                "global",
                tar -> tar.entry("pax_global_header", 'g', 0644, "13 comment=x\n")
                        .file("package/a", "1"));
        add("sized", tar -> tar.pax("size", "5").file("package/a", "12345"));

        add("slashed", tar -> tar.pax("path", "package/a").file("package/short/", "1"));
        add(
                "vendor",
                tar -> tar.pax("NODETAR.package.readme", "a\n1. b=c\n3 items")
                        .pax("uid", "undefined")
                        .file("package/a", "1"));
        add(
                "owner",
                tar -> tar.entry(
                        "package/a",
                        '0',
                        0644,
                        "1",
                        header -> header.put(108, (byte) 0x80).put(112, (byte) 0x7f)));
        add(
                "modes",
                tar -> tar.entry("package/d/", '5', 0600, "")
                        .entry("package/d/a", '0', 0, "1")
                        .entry("package/run", '0', 04755, "2")
                        .entry("package/empty/", '5', 0755, ""));
        add(
                "twice",
                tar -> tar.file("package/a", "first and longer")
                        .file("other/a", "second")
                        .file("package/package.json", "{\"name\":\"twice\",\"version\":\"2.0.0\"}"));
        add(
                "clash",
                tar -> tar.file("package/a", "1")
                        .file("package/a/b", "2")
                        .file("package/c/d", "3")
                        .file("package/c", "4"));
        add(
                "links",
                tar -> tar.link("package/up", '2', "..")
                        .file("package/up/a", "1")
                        .link("package/hard", '1', "package/package.json")
                        .entry("package/fifo", '6', 0644, ""));
        add("climb", tar -> tar.file("package/../a", "1").file("package/b/../c", "2"));
        add(
                "ignores",
                tar -> tar.file("package/.gitignore", "1")
                        .file("package/a/.npmignore", "2")
                        .file("package/a/.gitignore", "3"));
        add(
                "unicode",
                tar -> tar.file("package/\u00e9/\u65e5\u672c \ud83d\ude00.js", "1")
                        .file("package/a\\b?%41", "2"));
        add(
                "types",
                tar -> tar.entry("package/old", '\0', 0644, "1")
                        .entry("package/seven", '7', 0644, "2")
                        .entry("package/unknown", 'Z', 0644, "3"));
        add(
                "gap",
                tar -> tar.raw(new byte[512])
                        .file("package/seen", "1")
                        .raw(new byte[1024])
                        .file("package/unseen", "2"));
        String inner = new String(new RawTar().file("package/inner", "1").unfinished(), UTF_8);
        add("directory", tar -> tar.entry("package/d/", '5', 0755, inner));
        add("target", tar -> tar.entry("package/outer", '0', 0644, inner, header -> header.put(157, (byte) 'x')));
        byte[] badSum = new RawTar().file("package/outer", inner).unfinished();
        badSum[9]++;
        add("checksum", tar -> tar.raw(badSum));
        odd.put(
                "commands",
                new RawTar()
                        .file(
                                "package/package.json",
                                "\uFEFF{\"name\":\"commands\",\"version\":\"1.0.0\",\"bin\":\"./cli.js\"}")
                        .file("package/cli.js", "#!/usr/bin/env node\r\n1\r\n")
                        .gzipped());

        Path project = Files.createDirectories(temp.resolve("project"));
        Files.writeString(project.resolve("package.json"), "{}");
        List<String> arguments = new ArrayList<>(List.of("install", "--offline"));
        for (Map.Entry<String, byte[]> entry : odd.entrySet()) {
            arguments.add(Files.write(temp.resolve(entry.getKey() + ".tgz"), entry.getValue())
                    .toString());
        }
        RealNpm.run(temp.resolve("home"), project, arguments.toArray(String[]::new));

        TarballStore store = store(TarballLimits.DEFAULT);
        assertAll(odd.keySet().stream().map(name -> (Executable) () -> {
            TarballSummary contents = store.add(new ByteArrayInputStream(odd.get(name)), null, name);
            assertEquals(
                    listing(project.resolve("node_modules/" + name)), listing(store.extract(contents, name)), name);
        }));
    }

    @Test
    void neverWritesOutsideItsDirectory() throws IOException {
        List<String> parts = List.of(
                "..",
                "..",
                ".",
                "",
                "a",
                "b",
                "..\\",
                "c:",
                "package",
                temp.toString().substring(1));
        Random random = new Random(1);
        TarballStore store = store(TarballLimits.DEFAULT);
        Set<Path> directories = new HashSet<>();
        for (int round = 0; round < 200; round++) {
            RawTar tar = start("a");
            for (int i = 0; i < 5; i++) {
                String path = String.join(
                                "/",
                                random.ints(1 + random.nextInt(6), 0, parts.size())
                                        .mapToObj(parts::get)
                                        .toList())
                        + "/f" + i % 3;
                tar.pax("path", path);
                if (i == 0) {
                    tar.link("x", '2', "../../..");
                } else {
                    tar.file("x", "1");
                }
            }
            try {
                directories.add(store.extract(store.add(new ByteArrayInputStream(tar.gzipped()), null, "a"), "a"));
            } catch (BehaviorLockException e) {
                assertTrue(e.getMessage().contains("different places"), e.getMessage());
            }
        }
        try (Stream<Path> files = Files.walk(temp)) {
            List<Path> written = files.filter(
                            file -> file.getFileName().toString().matches("f[012]"))
                    .toList();
            assertTrue(written.size() > 20);
            assertTrue(written.stream()
                    .allMatch(file -> directories.stream().anyMatch(file::startsWith) && !Files.isSymbolicLink(file)));
        }
    }

    @Test
    void findsBundledPackagesAndTheirScripts() throws IOException {
        RawTar tar = start("a")
                .file("package/node_modules/@s/b/package.json", "{\"\\ud800\":1,\"scripts\":{\"install\":\"x\"}}")
                .file("package/node_modules/@s/b/node_modules/c/binding.gyp", "")
                .file("package/node_modules/broken/package.json", "{")
                .file("package/node_modules/.cache/package.json", "{}")
                .file("package/test/node_modules/d/package.json", "{}");
        TarballSummary contents = store(SMALL).add(new ByteArrayInputStream(tar.gzipped()), null, "a");
        for (TarballSummary seen : List.of(contents, store(SMALL).known(contents.integrity()))) {
            assertEquals(
                    Set.of("node_modules/@s/b", "node_modules/@s/b/node_modules/c", "node_modules/broken"),
                    seen.bundled().keySet());
            assertEquals(
                    Map.of("install", "x"),
                    seen.bundled().get("node_modules/@s/b").installScripts());
            assertTrue(seen.bundled().get("node_modules/@s/b/node_modules/c").implicitGyp());
        }
    }

    @Test
    void refusesWhatPassesALimit() {
        RawTar many = start("a");
        RawTar directories = start("a");
        for (int i = 0; i < 50; i++) {
            many.file("package/" + i, "");
        }
        for (int i = 0; i < 10; i++) {
            directories.file("package/" + i + "/a/b/c/d/e/f", "");
        }
        refused(many.gzipped(), "more than 50 entries");
        refused(directories.gzipped(), "more paths");
        refused(start("a").file("package/" + "a/".repeat(8) + "b", "").gzipped(), "8 levels");
        refused(
                start("a")
                        .pax("path", "package/" + "a".repeat(3000))
                        .file("x", "")
                        .gzipped(),
                "longer than");
        refused(
                start("a")
                        .entry("package/a", '0', 0644, "", header -> header.put(124, RawTar.octal(1L << 32, 11)))
                        .gzipped(),
                "unpacks to more than 2 MiB");
        refused(start("a").file("package/a", "x".repeat(1 << 20)).plain(), "larger than 1 MiB");
        refused(start("a").file("package/package.json", " ".repeat(1 << 20)).gzipped(), "MiB of package.json");
    }

    @Test
    void refusesWhatIsNotAPackage() {
        byte[] whole = start("a").file("package/a", "x".repeat(5000)).gzipped();
        refused(new byte[0], "not a tar archive");
        refused("<html>Sign in</html>".repeat(100).getBytes(UTF_8), "not a tar archive");
        refused(Arrays.copyOf(whole, whole.length / 2), "cut short");
        refused(new RawTar().file("./package/package.json", manifest("a")).gzipped(), "no package.json");
        refused(new RawTar().file("package/package.json", "{\n\"a\":1,\n}").gzipped(), "line 3");
        refused(
                start("a")
                        .file(
                                "package/node_modules/b/package.json",
                                "{\"scripts\":{},\"a\":" + "[".repeat(600) + "]".repeat(600) + "}")
                        .gzipped(),
                "node_modules/b/package.json");
    }

    @Test
    void refusesHeadersThatReadersDisagreeOn() {
        refused(start("a").pax("type", "File").link("package/a", '2', "b").gzipped(), "differently");
        refused(start("a").pax("size", "0x10").file("package/a", "").gzipped(), "differently");
        refused(
                start("a")
                        .entry("g", 'g', 0644, "10 size=0\n")
                        .file("package/a", "1")
                        .gzipped(),
                "differently");
        refused(
                start("a")
                        .pax("size", "0")
                        .pax("path", "package/b")
                        .file("package/a", "")
                        .gzipped(),
                "differently");
        refused(start("a").file("package/a\0\n/b", "1").gzipped(), "differently");
    }

    /** npm would pass over the second manifest of each, or read other headers, and run the first one's scripts. */
    @Test
    void refusesAManifestThatNpmWouldPassOver() {
        String path = "package/package.json";
        List<UnaryOperator<RawTar>> seconds = List.of(
                tar -> tar.pax("linkpath", "../../..").file(path, manifest("a")),
                tar -> tar.entry("././@LongLink", 'K', 0644, "../../..\0").file(path, manifest("a")),
                tar -> tar.entry("g", 'g', 0644, "21 linkpath=../../..\n").file(path, manifest("a")),
                tar -> tar.pax("ignore", "1").file(path, manifest("a")),
                tar -> tar.pax("path", "").file(path, manifest("a")),
                tar -> tar.pax("size", "2").file(path, "{}, and more"),
                tar -> tar.entry("x", 'x', 0644, "18xpath=package/b\n").file(path, manifest("a")),
                tar -> tar.pax("comment", "c".repeat(600) + "\n19 path=package/\u00e9\n")
                        .file(path, "{}"),
                tar -> tar.entry(path, '0', 0644, manifest("a"), header -> header.put(108, (byte) 0x81)),
                tar -> tar.entry(
                        path,
                        '0',
                        0644,
                        manifest("a"),
                        header -> header.put(136, (byte) 0x80).put(140, (byte) 1)),
                tar -> tar.entry(
                        "package.json",
                        '0',
                        0644,
                        manifest("a"),
                        header -> header.put(263, (byte) '1').put(345, (byte) 'p')));
        seconds.forEach(second -> refused(second.apply(start("a")).gzipped(), "differently"));
        for (String rooted : List.of(
                "/package.json",
                "package//package.json",
                "package/c:package.json",
                "c:/package.json",
                "package/\\package.json",
                "package///?/C:/package.json",
                "package/..\\a")) {
            refused(start("a").file(rooted, "{}").gzipped(), "different places");
            refused(start("a").pax("path", rooted).file("package/a", "{}").gzipped(), "different places");
        }
        refused(
                new RawTar()
                        .entry("xxxx", '0', 0644, "", header -> header.putInt(0, 0x28b52ffd))
                        .file(path, manifest("a"))
                        .plain(),
                "not a tar archive");
    }

    /** This is why extended headers are not left to the library. */
    @Test
    void readsARecordInsideAnotherAsNpmDoesAndCommonsCompressDoesNot() throws Exception {
        byte[] tarball = start("a")
                .pax("comment", "\n29 path=package/package.json\n")
                .file("package/harmless", "{\"name\":\"a\",\"version\":\"2.0.0\"}")
                .plain();
        try (TarArchiveInputStream library = new TarArchiveInputStream(new ByteArrayInputStream(tarball))) {
            library.getNextEntry();
            assertEquals("package/harmless", library.getNextEntry().getName());
        }
        Path project = Files.createDirectories(temp.resolve("project"));
        Files.writeString(project.resolve("package.json"), "{}");
        RealNpm.run(
                temp.resolve("home"),
                project,
                "install",
                "--offline",
                Files.write(temp.resolve("a.tar"), tarball).toString());
        assertTrue(
                Files.readString(project.resolve("node_modules/a/package.json")).contains("2.0.0"));
        assertEquals(
                "2.0.0",
                store(SMALL)
                        .add(new ByteArrayInputStream(tarball), null, "a")
                        .manifest()
                        .version());
    }

    private void refused(byte[] tarball, String reason) {
        assertRefused(() -> store(SMALL).add(new ByteArrayInputStream(tarball), null, "a@1.0.0"), "a@1.0.0", reason);
        assertFalse(Files.exists(temp.resolve("cache/tarballs")));
        assertEquals(0, temp.resolve("cache/tmp").toFile().list().length);
    }

    private TarballStore store(TarballLimits limits) {
        return new TarballStore(new DownloadCache(temp.resolve("cache")), limits);
    }

    private void add(String name, UnaryOperator<RawTar> entries) {
        odd.put(name, entries.apply(start(name)).gzipped());
    }

    private static RawTar start(String name) {
        return new RawTar().file("package/package.json", manifest(name));
    }

    private static String manifest(String name) {
        return "{\"name\":\"" + name + "\",\"version\":\"1.0.0\"}";
    }

    private static Map<String, String> listing(Path directory) throws IOException {
        Map<String, String> listing = new TreeMap<>();
        try (Stream<Path> files = Files.walk(directory)) {
            for (Path file : files.toList()) {
                boolean executable = Files.getPosixFilePermissions(file).contains(PosixFilePermission.OWNER_EXECUTE);
                listing.put(
                        directory.toUri().relativize(file.toUri()).getRawPath(),
                        executable
                                + (Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS) ? Files.readString(file) : ""));
            }
        }
        return listing;
    }
}
