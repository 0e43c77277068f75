package dev.behaviorlock.trace.code;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A reader pastes an example, so a forged one must not be able to do more than call its own package. */
class ResultNoteTest {
    private static Optional<String> shown(String call) {
        return ResultNote.of(new Note(1, 1, "result", List.of("differ", call, "1", "2")), "a")
                .map(ResultNote::subject);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "require(\"a\")(\"1y\", {long: true, \"a-b\": [-1.5, 1e+21, NaN]})",
                "(await import(\"a/fp/map.js\")).default(\"\\\")(\", undefined)(new Date(0))",
                "new (require(\"a\").Big)(Buffer.from([1, 2])).toFixed()"
            })
    void aCallWithPlainDataGetsItsPackagesName(String call) {
        assertEquals(Optional.of(call), shown(call.replaceFirst("\\(\"a", "(\"")));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "require(\"other\").run()",
                "require(\"/../other\").run()",
                "require(\"\")(require(\"fs\"))",
                "require(\"\")(process.env)",
                "require(\"\")(1); other()",
                "require(\"\")(`${other}`)",
                "require(\"\").constructor(\"other()\")()"
            })
    void anyOtherCallIsDropped(String call) {
        assertEquals(Optional.empty(), shown(call));
    }
}
