package dev.behaviorlock.rules;

import static dev.behaviorlock.rules.Samples.added;
import static dev.behaviorlock.rules.Samples.behavior;
import static dev.behaviorlock.rules.Samples.by;
import static dev.behaviorlock.rules.Samples.profile;
import static dev.behaviorlock.rules.Samples.read;
import static dev.behaviorlock.rules.Samples.seenAs;
import static dev.behaviorlock.rules.Samples.with;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.behaviorlock.api.Notice;
import dev.behaviorlock.api.NoticeKind;
import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.report.Finding;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What the old version's programs and writes excuse, and what they do not. */
class PrecedentTest {
    private static final String SETTINGS = "$HOME/.config/tool/c.json";

    private static Behavior dropped(String words) {
        return with(behavior("process.exec exec " + words), "written");
    }

    private static Behavior wrote(String operation, String path) {
        return behavior("filesystem.write " + operation + " " + path);
    }

    @Test
    void oneMoreFileBehindAFoldedNameIsANewProgram() {
        Behavior run = dropped("$TMP/<id> --version");
        Behavior old = seenAs(run, "$TMP/0123abcd");
        assertEquals("", added(old, seenAs(run, "$TMP/4567abcd")));
        assertEquals("BL305", added(old, seenAs(run, "$TMP/4567abcd", "$TMP/89abcdef")));
        assertEquals(
                "BL306", added(old, seenAs(run, "$TMP/4567abcd"), seenAs(dropped("$TMP/<id> -x"), "$TMP/4567abcd")));
        assertEquals(
                "BL305", added(old, seenAs(dropped("$TMP/<id> -x"), "$TMP/89abcdef"), seenAs(run, "$TMP/4567abcd")));
    }

    @Test
    void theFileThatIsNamedIsTheOneThatTheOldVersionLacks() {
        Behavior run = behavior("process.exec exec $PACKAGE/<id>");
        List<Finding> added = Rules.standard()
                .compare(
                        profile(seenAs(run, "$PACKAGE/a1b2c3d4")),
                        profile(seenAs(run, "$PACKAGE/deadbee1", "$PACKAGE/a1b2c3d4")))
                .added();
        assertEquals(
                List.of("$PACKAGE/deadbee1"),
                added.stream()
                        .flatMap(one -> one.behavior().occurrences().stream())
                        .map(seen -> seen.target())
                        .toList());
    }

    @Test
    void aBundledToolMayChangeItsVersionButNotGainASibling() {
        Behavior old = dropped("$PACKAGE/v/tool-3.4.1");
        assertEquals("BL306", added(old, dropped("$PACKAGE/v/tool-3.4.2")));
        assertEquals("BL305", added(old, old, dropped("$PACKAGE/v/tool-3.4.2")));
        assertEquals("BL305", added(old, dropped("$PACKAGE/v/other-3.4.1")));
    }

    @Test
    void aShellIsTheSameUnderBinAndUsrBin() {
        Behavior old = behavior("process.exec exec /bin/sh -c true");
        assertEquals("BL306", added(old, old, behavior("process.exec exec /usr/bin/sh -c true")));
        assertEquals("BL300", added(old, behavior("process.exec exec /usr/bin/bash -c true")));
    }

    @Test
    void aFileMayBeReplacedThroughADraft() {
        Behavior old = wrote("write", SETTINGS);
        Behavior draft = wrote("write", SETTINGS + ".tmp");
        Behavior moved = behavior("filesystem.delete rename " + SETTINGS + ".tmp");
        assertEquals("BL401 BL401 BL402", added(old, draft, moved, wrote("rename", SETTINGS)));
        assertEquals("BL400", added(old, old, draft));
        assertEquals("BL400 BL400 BL402", added(old, draft, moved, wrote("rename", "$HOME/.config/other")));
        assertEquals("BL400", added(old, wrote("symlink", SETTINGS + " $TMP/x")));
    }

    @Test
    void aWrittenPathMayChangeItsVersionUnlessItPersists() {
        Behavior old = wrote("write", "$HOME/.local/share/tool/3.4.1/a");
        assertEquals("BL401", added(old, wrote("write", "$HOME/.local/share/tool/3.4.2/a")));
        assertEquals("BL400", added(old, wrote("write", "$HOME/.local/share/tool/3.4.2/b")));
        assertEquals(
                "BL404", added(wrote("write", "$HOME/.local/bin/t-1.0.0"), wrote("write", "$HOME/.local/bin/t-1.0.1")));
    }

    @Test
    void aSecondReaderIsToldFromAFirstRead() {
        Behavior npmrc = read("$HOME/.npmrc");
        List<Notice> notes = Rules.standard()
                .compare(profile(by(npmrc, "/a")), profile(by(npmrc, "/a", "/b"), read("$HOME/.netrc")))
                .limitations();
        assertEquals(
                List.of(NoticeKind.SECRET_USED_BY_OTHER_PROGRAM.of("sample", "$HOME/.npmrc")),
                notes.stream()
                        .filter(note -> note.is(NoticeKind.SECRET_USED_BY_OTHER_PROGRAM))
                        .toList());
    }
}
