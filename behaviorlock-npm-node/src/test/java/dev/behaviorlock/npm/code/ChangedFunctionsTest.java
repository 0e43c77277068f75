package dev.behaviorlock.npm.code;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class ChangedFunctionsTest extends CodeFixture {
    @TestFactory
    Stream<DynamicTest> tellsAChangeFromARewording() {
        List<List<String>> cases = cases("edits.txt");
        var other = before();
        var subject = after();
        for (List<String> edit : cases) {
            other.file(edit.get(0) + ".js", edit.get(1));
            subject.file(edit.get(0) + ".js", edit.get(2));
        }
        String listing = list(subject, other);
        assertEquals(List.of(), lines(listing, "gap", 1, 2));
        return cases.stream()
                .map(edit -> dynamicTest(edit.get(0), () -> {
                    String found = listing.lines()
                            .filter(line -> line.startsWith("unit\t" + edit.get(0) + ".js\t"))
                            .map(line -> line.split("\t", -1))
                            .map(unit -> (unit[3].equals("changed") ? "!" : "~")
                                    + (unit[2].equals("function") ? unit[9] : unit[7]))
                            .collect(Collectors.joining(" "));
                    assertEquals(edit.get(3), found.isEmpty() ? "none" : found);
                }));
    }

    @Test
    void placesAFunctionWhereItsOwnTextIs() {
        String code = "\uFEFF// é😀\r\nclass A { constructor() {} static /* s */ async m() {} get g() {} }\n"
                + "x = { set s(v) {}, *k() {}, a: async () => 1 };";
        String listing = list(after().file("index.js", code), null);
        assertEquals(
                List.of(
                        "2 method async m() {}",
                        "2 getter get g() {}",
                        "2 class class A { constructor() {} static /* s */ async m() {} get g() {} }",
                        "3 setter set s(v) {}",
                        "3 method *k() {}",
                        "3 arrow async () => 1"),
                lines(listing, "unit", 7, 10, 5, 6).stream()
                        .map(unit -> unit.split(" ", -1))
                        .filter(unit -> !unit[1].equals("-"))
                        .map(unit -> unit[0] + " " + unit[1] + " "
                                + code.substring(Integer.parseInt(unit[2]), Integer.parseInt(unit[3])))
                        .toList());
        assertEquals(List.of("0 " + code.length()), lines(listing, "new", 2, 3));
    }

    @Test
    void countsAFunctionOnceForAllBuildsAndNotWhenItOnlyMoved() {
        String moved = "function moved(x) { return x.y; }";
        var other = before().file("old.js", moved);
        var subject = after().file("new.js", moved)
                .file(
                        "cjs/a.js",
                        "const u_1 = require('./u'); function sign(key) { return (0, u_1.hash)(key.seed, 'sha'); }")
                .file("esm/a.js", "import { hash } from './u'; function sign(key) { return hash(key.seed, 'sha'); }")
                .file("lib.min.js", "var a,b,c,d,e,f,g;function h(i){return a(i.seed,\"sha\")}")
                .file("esm/b.js", "function sign(key) { return key.other; }");
        assertEquals(
                List.of("cjs/a.js function 2", "esm/a.js function 2", "esm/b.js function 4", "lib.min.js function 2"),
                lines(list(subject, other), "unit", 1, 2, 4).stream()
                        .filter(unit -> unit.contains("function"))
                        .toList());
    }

    @Test
    void relatesTheUsersOfAnotherFilesData() {
        String index = """
                const config = require('./config.json'); const { HOST, PORT } = require('./constants');
                exports.a = () => config.url; exports.b = () => HOST; exports.c = () => PORT;
                """;
        String listing = list(
                after().file("index.js", index)
                        .file("config.json", "{\"url\": 2}")
                        .file("constants.js", "exports.HOST = 2; exports.PORT = 1;"),
                before().file("index.js", index)
                        .file("config.json", "{\"url\": 1}")
                        .file("constants.js", "exports.HOST = 1; exports.PORT = 1;"));
        assertEquals(
                List.of("constants.js changed ", "index.js related a", "index.js related b"),
                lines(listing, "unit", 1, 3, 9));
    }

    @Test
    void listsEveryReachedFunctionThatCouldActWhenWide() {
        String same = "require('./a'); exports.plain = () => 1; exports.sends = (x) => setTimeout(fetch(x));";
        String listing = list(
                sandbox,
                after().file("index.js", same)
                        .file("a.js", "function kept() {} function edited() { b(); }")
                        .file("unreached.js", "() => 1"),
                before().file("index.js", same)
                        .file("a.js", "function kept() {} function edited() { a(); }")
                        .file("unreached.js", "() => 1"),
                true);
        assertEquals(List.of("changed edited", "same sends"), lines(listing, "unit", 3, 9));
        assertEquals(List.of("timer index.js"), lines(listing, "asks", 1, 2));
    }
}
