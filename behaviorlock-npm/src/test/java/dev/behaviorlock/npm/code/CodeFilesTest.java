package dev.behaviorlock.npm.code;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import org.junit.jupiter.api.Test;

class CodeFilesTest extends CodeFixture {
    @Test
    void listsAChangedFunctionAndThenRemembersIt() {
        var subject = after().file("index.js", "exports.f = function () {\n  a();\n  b(2);\n};");
        var other = before().file("index.js", "exports.f = function () { a(); b(1) }");
        String listing = list(subject, other);
        assertEquals("""
                code\t1\tfunctions
                file\tindex.js\tchanged\tjavascript\treached\tcjs
                file\tpackage.json\tchanged\tjson\treached\t-
                entry\tindex.js\tmodule\tlib
                unit\tindex.js\tfunction\tchanged\t1\t12\t42\t1\t13\tf\tfunction
                new\tindex.js\t35\t40
                """, listing);
        assertEquals(listing, list(subject, other));
        assertEquals(1, runs);
    }

    @Test
    void startsNoSandboxWhenNothingThatRunsChanged() {
        String listing = list(
                after().file("index.js", "1").file("README.md", "new").file("index.d.ts", "new"),
                before().file("index.js", "1").file("README.md", "old"));
        assertEquals(
                List.of("README.md changed unreached", "index.d.ts added types", "package.json changed reached"),
                lines(listing, "file", 1, 2, 4));
        assertEquals(0, runs);
    }
}
