package dev.behaviorlock.npm.code;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.isolation.Capabilities;
import dev.behaviorlock.api.isolation.Limits;
import dev.behaviorlock.api.isolation.RunRequest;
import dev.behaviorlock.api.isolation.RunResult;
import dev.behaviorlock.api.isolation.Toolchain;
import dev.behaviorlock.engine.run.Sandbox;
import dev.behaviorlock.npm.testing.FixturePackage;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CodeFilesTest extends CodeFixture {
    @Test
    void listsAChangedFunctionAndThenRemembersIt() {
        var subject = after().file("index.js", "exports.f = function () {\n  a();\n  b(2);\n};");
        var other = before().file("index.js", "exports.f = function () { a(); b(1) }");
        String listing = list(subject, other);
        assertEquals("""
                code\t2\tfunctions
                file\tindex.js\tchanged\tjavascript\treached\tcjs
                file\tpackage.json\tchanged\tjson\treached\t-
                entry\tindex.js\tmodule\tlib
                copy\tindex.js
                branch\tindex.js\t28\t41\t2\t3\tacts\t0
                new\tindex.js\t35\t40
                unit\tindex.js\tfunction\tchanged\t1\t12\t42\t1\t13\tf\tfunction
                """, listing);
        assertEquals(listing, list(subject, other));
        assertEquals(1, runs);
    }

    @Test
    void tellsDocumentsFromCodeInOtherLanguages() {
        String listing = list(
                after().file("README.md", "new")
                        .file("index.d.ts", "new")
                        .file("a.jar", "PK")
                        .file("build.py", "new")
                        .file("test/run.sh", "")
                        .file("tool", "#!/usr/bin/env ruby\n"),
                before().file("README.md", "old").file("build.py", "old"));
        assertEquals(
                List.of(
                        "README.md other",
                        "a.jar jar",
                        "build.py python",
                        "index.d.ts other",
                        "package.json json",
                        "test/run.sh shell",
                        "tool other-script"),
                lines(listing, "file", 1, 3));
        assertEquals(List.of("a.jar new"), lines(listing, "binary", 1, 2));
        assertEquals(List.of("build.py known", "tool new"), lines(listing, "script", 1, 2));
    }

    @Test
    void parsesAChangedFileOfAnyNameThatIsRequired() {
        String index = "require('./notes.txt')";
        String listing = list(
                after().file("index.js", index).file("notes.txt", "eval(x)"),
                before().file("index.js", index).file("notes.txt", ""));
        assertEquals(List.of("notes.txt eval new"), lines(listing, "site", 1, 5, 7));
    }

    @Test
    void comparesFilesAndBinariesWithoutASandbox() {
        String listing = list(
                null,
                after().file("a\t%.js", "1").file("logo.png", "\177ELF").file("b.wasm", "\0asm2"),
                before().file("gone.js", "1").file("a.wasm", "\0asm1"),
                false);
        assertEquals("""
                code\t2\tfiles
                file\ta%09%25.js\tadded\tjavascript\t-\t-
                file\ta.wasm\tremoved\twasm\t-\t-
                file\tb.wasm\tadded\twasm\t-\t-
                file\tgone.js\tremoved\tjavascript\t-\t-
                file\tlogo.png\tadded\tnative\t-\t-
                file\tpackage.json\tchanged\tjson\t-\t-
                binary\tb.wasm\tknown
                binary\tlogo.png\tnew
                """, listing);
    }

    @Test
    void listsEveryEntryPointWithTheMainOneFirst() {
        Map<String, Object> exports = new LinkedHashMap<>();
        exports.put("./parts/*", "./lib/*.js");
        exports.put("./gone", "./gone.js");
        exports.put("./typed", Map.of("source", "./src/typed.ts"));
        exports.put(".", new TreeMap<>(Map.of("browser", "./web.js", "require", "./main.cjs", "types", "./main.d.ts")));
        var subject = after().field("exports", exports)
                .field("module", "esm")
                .field("unpkg", "lib.min.js")
                .entry("bin", "tool", "tool.sh")
                .dependency("@modelcontextprotocol/sdk", "1");
        Stream.of(
                        "main.cjs",
                        "main.d.ts",
                        "src/typed.ts",
                        "web.js",
                        "lib/a/b.js",
                        "lib/examples/c.js",
                        "esm/index.js",
                        "lib.min.js")
                .forEach(path -> subject.file(path, ""));
        String listing = list(subject.file("tool.sh", "#!/bin/sh\n"), null);
        assertEquals(
                List.of(
                        "main.cjs module lib",
                        "lib/a/b.js module lib/parts/a/b",
                        "src/typed.ts module lib/typed",
                        "web.js browser lib",
                        "esm/index.js module lib",
                        "lib.min.js browser lib",
                        "tool.sh command tool"),
                lines(listing, "entry", 1, 2, 3));
        assertEquals(List.of("mcp"), lines(listing, "asks", 1));
    }

    @Test
    void saysWhatIsReachedAndWhyTheRestIsLeftOut() {
        var subject = after().entry("imports", "#inner", "./inner.mjs")
                .bundle(FixturePackage.named("dep", "1.0.0").file("index.js", "exports.a = 1"))
                .file("index.js", """
                        require('./test/used'); require('./locale/' + name); import('#inner'); require('dep');
                        new Worker(path.join(__dirname, 'jobs', 'worker.js'));
                        """)
                .file("inner.mjs", "export * from './deep.js'")
                .file("deep.js", "export const a = 1");
        Stream.of(
                        "test/used.js",
                        "test/other.js",
                        "locale/de.js",
                        "jobs/worker.js",
                        "release.js",
                        "examples/a.js",
                        "a.js.map")
                .forEach(path -> subject.file(path, "a()"));
        String listing = list(subject, null);
        assertEquals(
                List.of(
                        "a.js.map source-map -",
                        "deep.js reached esm",
                        "examples/a.js example cjs",
                        "index.js reached cjs",
                        "inner.mjs reached esm",
                        "jobs/worker.js reached cjs",
                        "locale/de.js reached cjs",
                        "node_modules/dep/index.js reached cjs",
                        "node_modules/dep/package.json unreached -",
                        "package.json reached -",
                        "release.js unreached cjs",
                        "test/other.js test cjs",
                        "test/used.js reached cjs"),
                lines(listing, "file", 1, 4, 5));
    }

    @Test
    void statesAGapForWhatCannotBeParsedAndGoesOn() {
        var subject = after().file("broken.js", "function (")
                .file("template.js", "<%= function ( %>")
                .file("scopes.js", "{".repeat(6000) + "}".repeat(6000))
                .file("chain.js", "if (a) b();" + "else if (a) b();".repeat(3000))
                .file("view.js", "export default () => <p>text</p>;")
                .file("index.js", "require('./broken'); exports.f = () => 1");
        String listing = list(subject, null);
        assertEquals(
                List.of("broken.js it could not be parsed: Unexpected token (1:9)", "scopes.js it nests too deeply"),
                lines(listing, "gap", 1, 2));
        assertTrue(lines(listing, "file", 1, 3).contains("template.js other"));
        assertEquals(List.of("index.js", "chain.js", "view.js"), lines(listing, "copy", 1));
    }

    @Test
    void failsWhenTheParserDoesNotFinish() {
        Sandbox hurried = new Sandbox() {
            @Override
            public Toolchain toolchain() {
                return sandbox.toolchain();
            }

            @Override
            public RunResult run(RunRequest request) {
                Capabilities tight = Capabilities.application()
                        .scratch("/work")
                        .limits(Limits.builder().outputBytes(1).build())
                        .build();
                return sandbox.run(request.toBuilder().capabilities(tight).build());
            }
        };
        var failure = assertThrows(
                BehaviorLockException.class, () -> list(hurried, after().file("index.js", "a()"), null, false));
        assertTrue(failure.getMessage().startsWith("cannot compare the code of lib@1.4.1: the parser did not finish"));
    }

    @Test
    void findsAChangeAndTheUsersOfAConstantInABundleThatIsTooLargeToParse() {
        String shared = IntStream.range(0, 40_000)
                .mapToObj(n -> "function f" + n + "(a) { " + "a.b(c[1], {d: 2});".repeat(12)
                        + (n == 7 ? "use(HOST);" : "") + " }\n")
                .collect(Collectors.joining());
        String listing = list(
                after().file("index.js", "const HOST = 'b';" + shared + "function g() { b(); }"),
                before().file("index.js", "const HOST = 'a';" + shared + "function g() { a(); }"));
        assertEquals(List.of("changed ", "changed g", "related f7"), lines(listing, "unit", 3, 9));
    }
}
