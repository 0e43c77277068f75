package dev.behaviorlock.report;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;

import dev.behaviorlock.api.Notice;
import dev.behaviorlock.api.NoticeKind;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class NoticeWordingTest {
    @Test
    void everyKindHasAWordingThatShowsEachOfItsArguments() {
        Set<String> unused = new TreeSet<>(NoticeWording.TEMPLATES.stringPropertyNames());
        for (NoticeKind kind : NoticeKind.values()) {
            String template = NoticeWording.TEMPLATES.getProperty(kind.id());
            assertNotNull(template, "add a line '" + kind.id() + " = ...' to the report module's notices.properties");
            assertEquals(
                    Set.copyOf(kind.parameters()),
                    NoticeWording.PLACEHOLDER
                            .matcher(template)
                            .results()
                            .map(place -> place.group(1))
                            .collect(Collectors.toSet()),
                    "the {names} in the wording of " + kind.id());
            unused.remove(kind.id());
        }
        assertEquals(Set.of(), unused, "notices.properties words ids that NoticeKind lacks");
    }

    @Test
    void onlyTheTemplateIsOurOwnWords() {
        Notice failed = NoticeKind.STEP_FAILED_WITH_ERROR.of(
                "install", "a", NoticeKind.EXIT_CODE.of(1), "all is {error} $1 well");
        assertEquals(
                "Both versions: The install step of a failed (exit 1), so what it does past that point was not observed."
                        + " Its standard error has: `all is {error} $1 well`",
                NoticeWording.phrase(failed.about(true, true)).plain());
    }

    @Test
    void aLongListIsCounted() {
        assertEquals(
                "Could not be loaded: a, b, c and 2 more.",
                NoticeWording.text(NoticeKind.FILES_NOT_LOADED.of(List.of("a", "b", "c", "d", "e"))));
    }

    @Test
    void aStoredSentenceIsQuotedEvenIfItIsOneOfOurs() {
        String ours = NoticeWording.text(NoticeKind.NETWORK_OFFLINE.of());
        assertEquals(
                "`" + ours + "`", NoticeWording.phrase(NoticeKind.TEXT.of(ours)).plain());
    }

    @Test
    void aNoticeOfALaterReleaseIsQuoted() {
        assertEquals(
                "`later{what=all is well}`",
                NoticeWording.phrase(new Notice("later", Map.of("what", "all is well")))
                        .plain());
    }
}
