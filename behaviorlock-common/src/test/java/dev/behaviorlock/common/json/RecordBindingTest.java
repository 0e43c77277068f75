package dev.behaviorlock.common.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.behaviorlock.api.isolation.RunOutcome;
import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.api.value.JsonField;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RecordBindingTest {
    private record Part(
            @JsonField(name = "package") String owner,
            Optional<Integer> code,
            @JsonField(omitIfEmpty = true) List<Phase> phases) {
        Part {
            if (owner.isEmpty()) {
                throw new IllegalArgumentException("a part needs its owner");
            }
        }
    }

    private record Whole(RunOutcome outcome, Duration time, Map<String, Part> parts) {}

    private static JsonValue json(String text) {
        return Json.read(text.replace('\'', '"').replace('~', '\n').getBytes(UTF_8), "x.json");
    }

    @Test
    void aRecordIsWrittenAsItIsRead() {
        String text = "{'outcome':'limit-exceeded','time':'PT2M','parts':"
                + "{'b':{'package':'p','code':0,'phases':['import']},'a':{'package':'q'}}}\n";
        Whole whole = json(text).to(Whole.class);
        Map<String, Part> parts = Map.of(
                "a", new Part("q", Optional.empty(), List.of()),
                "b", new Part("p", Optional.of(0), List.of(Phase.IMPORT)));
        assertEquals(new Whole(RunOutcome.LIMIT_EXCEEDED, Duration.ofMinutes(2), parts), whole);
        assertEquals(text.replace('\'', '"'), new String(Json.writeLine(whole), UTF_8));
        assertEquals(Optional.empty(), JsonDifference.first(json(text), whole));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {~'code':1}                       | line 1: the document lacks the field "package"
            {'package':'p',~'owner':1}        | line 2: owner is not a known field; the fields are package, code, phases
            {'package':'p',~'code':1.5}       | line 2: code must be a whole number of at most 63 bits, not 1.5
            {'package':'p',~'code':'1'}       | line 2: code must be a whole number of at most 63 bits, not "1"
            {'package':'p',~'code':null}      | line 2: code must be a whole number of at most 63 bits, not null
            {'package':'p','phases':[~~'X']}  | line 3: phases[0] cannot be "X": 'X' is no Phase: expected [a-z][a-z0-9/-]*
            {'package':''}                    | line 1: the document is not valid: a part needs its owner
            """)
    void whatDoesNotFitIsRefusedWithItsLine(String text, String message) {
        assertEquals(
                "x.json, " + message,
                assertThrows(JsonException.class, () -> json(text).to(Part.class))
                        .getMessage());
    }

    @Test
    void aForeignFormatMayHaveMoreFieldsAndNulls() {
        assertEquals(
                new Part("p", Optional.empty(), List.of()),
                json("{'package':'p','code':null,'phases':null,'more':1}").toIgnoringUnknown(Part.class));
    }
}
