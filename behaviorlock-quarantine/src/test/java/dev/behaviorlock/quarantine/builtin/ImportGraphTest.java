package dev.behaviorlock.quarantine.builtin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.common.json.JsonException;
import dev.behaviorlock.common.json.JsonValue;
import dev.behaviorlock.quarantine.fixture.Repo;
import dev.behaviorlock.quarantine.operation.Outcome;
import dev.behaviorlock.quarantine.operation.Reason;
import dev.behaviorlock.quarantine.operation.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ImportGraphTest {
    @TempDir
    Path temp;

    private Outcome graph(String... pathsAndTexts) {
        Map<String, byte[]> files = new HashMap<>();
        for (int i = 0; i < pathsAndTexts.length; i += 2) {
            files.put(pathsAndTexts[i], pathsAndTexts[i + 1].getBytes(UTF_8));
        }
        return HostNode.run(new ImportGraph(), temp, files, Map.of());
    }

    private static List<JsonValue> modules(Outcome outcome) {
        return Json.read(Json.write(outcome.details()), "details")
                .get("modules")
                .items();
    }

    private static List<String> imports(Outcome outcome, String file) {
        return modules(outcome).stream()
                .filter(module -> module.get("file").asString().equals(file))
                .flatMap(module -> module.get("imports").items().stream())
                .map(item -> item.get("kind").asString() + " "
                        + item.find("target").orElse(item.get("resolution")).asString())
                .toList();
    }

    @Test
    void findsWhatIsSyntaxAndNothingThatOnlyLooksLikeIt() {
        Outcome outcome = graph(
                "package.json", """
                {"name": "self", "exports": {".": {"require": "./a.js"}, "./lib/*": "./lib/*.js"},
                 "imports": {"#in": {"browser": "./no.js", "default": "./lib/index.js"}}, "dependencies": {"@s/dep": "1"}}""",
                "a.js", """
                #!/usr/bin/env node
                // require('./comment')
                const text = "require('./string')", pattern = /import '.\\/regex'/;
                require('./lib'); require(`./data`); require('./pkg');
                require('fs/promises'); require('@s/dep/x'); require('self/lib/index'); require('#in');
                require('./gone'); require('undeclared'); require('../a.js'); require('self/secret');
                require('./' + text); other.require('./no'); (function (require) { require('./bundled'); })();
                import('./b.mjs?query');
                """,
                "b.mjs", "export * from './view'; import data from './data.json' with { type: 'json' }; await 1;",
                "view.jsx", "import './c.js'; export default <a>import './text'</a>;",
                "c.ts",
                        "import type { T } from './c'; import a = require('./a'); const x = <number>1; let y: import('./view');",
                "lib/index.js", "require('./')",
                "data.json", "{}",
                "pkg/package.json", "{\"main\": \"m\"}",
                "pkg/m.js", "");

        assertEquals(
                List.of(
                        "require lib/index.js",
                        "require data.json",
                        "require pkg/m.js",
                        "require node:fs/promises",
                        "require @s/dep",
                        "require lib/index.js",
                        "require lib/index.js",
                        "require unresolved",
                        "require unresolved",
                        "require unresolved",
                        "require unresolved",
                        "require computed",
                        "dynamic-import b.mjs"),
                imports(outcome, "a.js"));
        assertEquals(List.of("type c.ts", "require a.js", "type view.jsx"), imports(outcome, "c.ts"));
        assertEquals(
                List.of(List.of("a.js", "b.mjs", "c.ts", "view.jsx"), List.of("lib/index.js")),
                outcome.details().get("cycles"));
        assertEquals("6 module(s), 2 cycle(s), 4 unresolved and 1 computed import(s)", outcome.summary());
        assertEquals(Status.PASSED, outcome.status());
    }

    @Test
    void aNullTargetExcludesAndScopedTypesDeclare() {
        Outcome outcome = graph(
                "package.json",
                """
                {"imports": {"#no": {"node": null, "default": "./b.js"}, "#next": [null, "./b.js"]},
                 "devDependencies": {"@types/s__dep": "1"}}""",
                "a.ts",
                "import '#no'; import '#next'; import type { T } from '@s/dep';",
                "b.js",
                "");

        assertEquals(List.of("import unresolved", "import b.js", "type @s/dep"), imports(outcome, "a.ts"));
    }

    @Test
    void importsLeadToPackagesBuiltInsAndSources() {
        String imports = "'#dep'; '#fs'; '#src/b'; '#way'; '#gone';";
        Outcome outcome = graph(
                "package.json", """
                {"imports": {"#dep": "dep/x", "#fs": "fs", "#src/*": "./*.js",
                  "#way": {"node": {"import": "./b.ts"}, "default": "./c.js"}}, "dependencies": {"dep": "1"}}""",
                "a.js", imports.replaceAll("('.*?')", "require($1)"),
                "a.mjs", imports.replaceAll("('.*?')", "import $1"),
                "b.ts", "",
                "c.js", "");

        assertEquals(
                List.of("require dep", "require node:fs", "require b.ts", "require c.js", "require unresolved"),
                imports(outcome, "a.js"));
        assertEquals(
                List.of("import dep", "import node:fs", "import b.ts", "import b.ts", "import unresolved"),
                imports(outcome, "a.mjs"));
    }

    @Test
    void aFileThatDoesNotParseFailsAndLeavesTheRest() {
        Outcome outcome = graph("a.js", "require('./b')", "b.js", "function (", "deep.js", "(".repeat(200_000));

        assertEquals(
                List.of("parse-error", "parse-error"),
                outcome.reasons().stream().map(Reason::code).toList());
        assertEquals(Status.FAILED, outcome.status());
        assertEquals(List.of("require b.js"), imports(outcome, "a.js"));
    }

    @Test
    void distrustsTheAnswer() {
        String answer = """
                [{"file": "a.js", "imports": [{"specifier": "", "kind": "import", "line": 1, "resolution": "file", "target": "b"}]}]""";
        JsonValue json = Json.read(answer.getBytes(UTF_8), "answer");

        assertEquals(
                Status.PASSED,
                ImportGraph.read(json, List.of("a.js"), Set.of("b")).status());
        assertThrows(JsonException.class, () -> ImportGraph.read(json, List.of("a.js"), Set.of()));
        assertThrows(JsonException.class, () -> ImportGraph.read(json, List.of("a.js", "c.js"), Set.of("b")));
    }

    @Test
    void findsACycleOfTwentyThousandModules() {
        SortedMap<String, Set<String>> edges = new TreeMap<>(Map.of("entry", Set.of("m0")));
        IntStream.range(0, 20_000).forEach(i -> edges.put("m" + i, Set.of("m" + (i + 1) % 20_000, "leaf")));
        assertEquals(List.of(20_000), Cycles.of(edges).stream().map(List::size).toList());
    }

    /** esbuild has its own parser and resolver. The packages are only read; none of their code runs. */
    @Tag("registry")
    @ParameterizedTest
    @CsvSource({"semver, 7.6.3, 120", "lodash-es, 4.17.21, 2000", "undici, 6.21.0, 250"})
    void agreesWithEsbuildOnARealPackage(String name, String version, int leastEdges) throws IOException {
        Repo.exec(
                temp,
                List.of(
                        "npm",
                        "install",
                        "--prefix",
                        ".",
                        "--ignore-scripts",
                        "--no-audit",
                        "esbuild@0.21.5",
                        name + "@" + version));
        Path root = Files.move(temp.resolve("node_modules").resolve(name), temp.resolve("work"));
        Outcome outcome = new ImportGraph().run(new HostNode(temp, Map.of()));
        List<String> command = new ArrayList<>(List.of(
                temp + "/node_modules/.bin/esbuild",
                "--bundle",
                "--platform=node",
                "--packages=external",
                "--format=esm",
                "--splitting",
                "--log-level=error",
                "--outdir=../out",
                "--metafile=../meta.json"));
        Set<String> ours = new TreeSet<>();
        for (JsonValue module : modules(outcome)) {
            String file = module.get("file").asString();
            if (file.endsWith(".js")) {
                command.add("./" + file);
                module.get("imports").items().stream()
                        .filter(item -> item.get("resolution").asString().equals("file"))
                        .forEach(item ->
                                ours.add(file + " > " + item.get("target").asString()));
            }
        }
        Repo.exec(root, command);
        Set<String> theirs = new TreeSet<>();
        Json.read(temp.resolve("meta.json"), 64 << 20)
                .get("inputs")
                .members()
                .forEach((file, input) -> input.get("imports").items().stream()
                        .filter(item -> item.find("external").isEmpty())
                        .forEach(item ->
                                theirs.add(file + " > " + item.get("path").asString())));

        assertEquals(theirs, ours);
        assertTrue(ours.size() >= leastEdges, ours.size() + " edges");
        assertEquals(Status.PASSED, outcome.status());
    }
}
