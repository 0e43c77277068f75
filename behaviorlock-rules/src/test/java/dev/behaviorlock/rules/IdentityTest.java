package dev.behaviorlock.rules;

import static dev.behaviorlock.rules.Samples.NODE;
import static dev.behaviorlock.rules.Samples.added;
import static dev.behaviorlock.rules.Samples.atLine;
import static dev.behaviorlock.rules.Samples.behavior;
import static dev.behaviorlock.rules.Samples.by;
import static dev.behaviorlock.rules.Samples.edit;
import static dev.behaviorlock.rules.Samples.ids;
import static dev.behaviorlock.rules.Samples.judged;
import static dev.behaviorlock.rules.Samples.occurrence;
import static dev.behaviorlock.rules.Samples.profile;
import static dev.behaviorlock.rules.Samples.read;
import static dev.behaviorlock.rules.Samples.seenAs;
import static dev.behaviorlock.rules.Samples.supplied;
import static dev.behaviorlock.rules.Samples.with;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.NoticeKind;
import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.profile.Profile;
import dev.behaviorlock.api.profile.Sequence;
import dev.behaviorlock.api.profile.Signal;
import dev.behaviorlock.api.profile.Subject;
import dev.behaviorlock.api.report.Comparison;
import dev.behaviorlock.api.report.Finding;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ReviewLevel;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IdentityTest {
    private static final Behavior NPMRC = read("$HOME/.npmrc");
    private static final Behavior SHELL = behavior("process.exec exec /usr/bin/sh -c true");

    @Test
    void outcomeCountAndScriptAreContext() {
        Behavior mkdir = behavior("filesystem.write mkdir $HOME/.tool");

        assertEquals(
                "",
                added(
                        mkdir,
                        mkdir.toBuilder()
                                .outcome("failed")
                                .errno("EEXIST")
                                .count(9)
                                .script("install")
                                .build()));
    }

    @Test
    void anotherOwnerCannotHideBehindWhatTheFirstDoes() {
        assertEquals(
                "BL100", added(NPMRC, NPMRC, NPMRC.toBuilder().owner("intruder").build()));
    }

    @Test
    void foldedNoiseIsEqualButAFoldedSecretIsNot() {
        Behavior temporary = behavior("filesystem.write write $TMP/<id>");
        Behavior key = read("$HOME/.ssh/<id>");

        assertEquals("", added(seenAs(temporary, "$TMP/a1b2c3d4"), seenAs(temporary, "$TMP/e5f6a7b8")));
        List<Finding> added = Rules.standard()
                .compare(
                        profile(seenAs(key, "$HOME/.ssh/a1b2c3d4")),
                        profile(seenAs(key, "$HOME/.ssh/a1b2c3d4", "$HOME/.ssh/e5f6a7b8")))
                .added();
        assertEquals("BL100", ids(added));
        assertEquals(
                List.of(occurrence("$HOME/.ssh/e5f6a7b8", NODE)),
                added.get(0).behavior().occurrences());
    }

    @Test
    void aSecretAmongTheOccurrencesOfAKnownReadIsFound() {
        Behavior folded = read("$HOME/<id>");

        assertEquals("BL100", added(seenAs(folded, "$HOME/.x1y2z3"), seenAs(folded, "$HOME/.q7r8s9", "$HOME/.npmrc")));
    }

    @Test
    void aSecretWithMoreOccurrencesThanWereKeptEqualsNothing() {
        Behavior temporary = with(behavior("filesystem.write write $TMP/<id>"), "overflow");

        assertEquals("BL100", added(with(NPMRC, "overflow"), with(NPMRC, "overflow")));
        assertEquals("", added(temporary, temporary));
    }

    @Test
    void thePidOfAnotherProcessIsNoPartOfASecret() {
        Behavior environ = read("/proc/<pid>/environ");

        assertEquals("", added(seenAs(environ, "/proc/41/environ"), seenAs(environ, "/proc/97/environ")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /usr/bin/node $PACKAGE/install.js | /usr/bin/node $PACKAGE/scripts/setup.cjs | '' | BL100 BL202
            /usr/bin/node $PACKAGE/chunk-2KG5ATHU.js | /usr/bin/node $PACKAGE/chunk-9ZQ3WXYB.js | '' | BL202
            $PACKAGE/bin/tool-1.2.3 | $PACKAGE/bin/tool-1.3.0 | '' | BL202
            /usr/bin/node $PACKAGE/install.js | /usr/bin/cat | BL100 | BL100 BL202
            /usr/bin/node $PACKAGE/install.js | /usr/bin/python3 $PACKAGE/install.js | BL100 | BL100 BL202
            /usr/bin/node $PACKAGE/install.js | /usr/bin/node $TMP/install.js | BL100 | BL100 BL202
            /usr/bin/node /usr/lib/npm/cli.js | /usr/bin/node $PACKAGE/install.js | BL100 | BL100 BL202
            /usr/bin/node $MODULES/a/cli.js | /usr/bin/node $MODULES/b/cli.js | BL100 | BL100 BL202
            /usr/bin/node $MODULES/helper2024/x.js | /usr/bin/node $MODULES/helper2025/x.js | BL100 | BL100 BL202
            """)
    void aSecretBelongsToTheProgramThatTouchedIt(String old, String now, String alone, String withANewHost) {
        assertEquals(alone, added(by(NPMRC, old), by(NPMRC, now)));
        assertEquals(withANewHost, added(by(NPMRC, old), by(NPMRC, now), behavior("network.dns query a.invalid")));
    }

    @Test
    void aRenameIsNamedInTheReport() {
        Comparison comparison =
                Rules.standard().compare(profile(NPMRC), profile(by(NPMRC, "/usr/bin/node $PACKAGE/setup.js")));

        assertEquals("BL100", ids(comparison.unchanged()));
        assertTrue(comparison.limitations().stream()
                .anyMatch(notice -> notice.is(NoticeKind.PROGRAM_RENAMED)
                        && notice.argument("program").endsWith("$PACKAGE/setup.js")));
    }

    @Test
    void aSecondProgramIsNoRename() {
        String first = "/usr/bin/node $PACKAGE/chunk-2KG5ATHU.js";
        String second = "/usr/bin/node $PACKAGE/chunk-9ZQ3WXYB.js";
        Behavior ordinary = read("/etc/hosts");

        assertEquals("BL100", added(by(NPMRC, first), by(NPMRC, first, second)));
        assertEquals("BL100", added(by(NPMRC, first), by(NPMRC, second, NODE)));
        assertEquals(
                "BL100",
                added(profile(by(NPMRC, first), by(ordinary, first)), profile(by(NPMRC, second), by(ordinary, first))));
        assertEquals(
                "BL100",
                added(
                        profile(by(NPMRC, first), by(ordinary, second)),
                        profile(by(NPMRC, second), by(ordinary, second))));
    }

    @Test
    void eachNewDecoyCounts() {
        Behavior request = behavior("network.request https a.invalid:443 POST");
        Behavior one = request.toBuilder().decoys(Set.of("env.NPM_TOKEN")).build();
        Behavior two = request.toBuilder()
                .decoys(Set.of("env.NPM_TOKEN", "env.GITHUB_TOKEN"))
                .build();

        assertEquals("BL103", added(request, one));
        assertEquals("BL103", added(one, two));
        assertEquals("", added(two, one));
        assertEquals("", added(one, request));
    }

    @Test
    void aKnownProgramThatIsNowWrittenFirstIsNew() {
        Behavior tool = behavior("process.exec exec $PACKAGE/bin/tool --version");
        Behavior other = behavior("process.exec exec $PACKAGE/bin/tool --help");

        assertEquals("BL305", added(tool, with(tool, "written")));
        assertEquals("BL305", added(tool, with(other, "written")));
        assertEquals("BL306", added(with(tool, "written"), with(other, "written")));
        assertEquals("", added(with(tool, "written"), tool));
    }

    @Test
    void newArgumentsLowerAShellButNeverADownloader() {
        assertEquals("BL306", added(SHELL, behavior("process.exec exec /usr/bin/sh -c false")));
        assertEquals("BL300", added(SHELL, behavior("process.exec exec /usr/bin/bash -c true")));
        assertEquals(
                "BL300",
                added(
                        SHELL,
                        SHELL.toBuilder().owner("other").arguments(List.of()).build()));
        assertEquals(
                "BL300",
                added(behavior("process.exec exec /usr/bin/curl a"), behavior("process.exec exec /usr/bin/curl b")));
        assertEquals(
                "BL300",
                added(behavior("process.exec exec /bin/busybox sh"), behavior("process.exec exec /bin/busybox wget")));
    }

    @Test
    void lookingForADownloaderAndThenStartingItIsOneHighFinding() {
        Profile both =
                profile(behavior("filesystem.read inspect /usr/bin/curl"), behavior("process.exec exec /usr/bin/curl"));

        assertEquals("BL300 BL500", added(profile(), both));
    }

    @Test
    void cutStringsNeverEstablishEquality() {
        Behavior download = with(behavior("process.exec exec /usr/bin/curl https://a.invalid/"), "cut");

        assertEquals("BL300", added(download, download));
        assertEquals("BL306", added(with(SHELL, "cut"), with(SHELL, "cut")));
        assertEquals("BL100", added(with(NPMRC, "cut"), NPMRC));
    }

    @Test
    void theFirstProgramOfASuppliedTraceIsItsLauncher() {
        Behavior launcher = atLine(SHELL, 1);
        Behavior later = atLine(behavior("process.exec exec /usr/bin/sh -c id"), 30);

        assertEquals("BL301", added(supplied(), supplied(launcher)));
        assertEquals("BL306", added(supplied(launcher), supplied(atLine(later, 1))));
        assertEquals("BL300", added(supplied(launcher), supplied(launcher, later)));
        assertEquals("BL300", added(profile(), profile(launcher)));
    }

    @Test
    void aTracerThatAttachedLateSawNoLauncher() {
        Behavior first = atLine(read("/etc/hosts"), 1);

        assertEquals("BL300", added(supplied(first), supplied(first, atLine(SHELL, 2))));
    }

    @Test
    void aCooperativeSignalCanOnlyAddFindings() {
        Behavior token = behavior("environment.read read NPM_TOKEN").toBuilder()
                .signal(Signal.COOPERATIVE)
                .build();
        Behavior forged = SHELL.toBuilder().signal(Signal.COOPERATIVE).build();

        assertEquals("BL101", judged(token));
        assertEquals("", added(token, token));
        assertEquals("BL300", added(forged, SHELL));
        assertEquals(
                List.of(), Rules.standard().compare(profile(token), profile()).removed());
    }

    @Test
    void aForkIsComparedAsOneOwnerAndTheReportSaysSo() {
        Behavior gone = read("/etc/hosts");
        Behavior forked = NPMRC.toBuilder().owner("fork").build();
        Profile origin = profile(NPMRC, gone).toBuilder()
                .sequences(List.of(sequence(NPMRC)))
                .build();
        Profile fork = edit(
                        profile(forked),
                        capture -> capture.subject(
                                Subject.builder().name("fork").version("1.0.0").build()))
                .toBuilder()
                .sequences(List.of(sequence(forked)))
                .build();

        Comparison comparison = Rules.standard().compare(origin, fork);

        assertEquals("", ids(comparison.added()));
        assertEquals(List.of(gone), comparison.removed());
        assertEquals(List.of(), comparison.addedSequences());
        assertEquals(List.of(), comparison.removedSequences());
        assertTrue(comparison.limitations().contains(NoticeKind.NAMES_DIFFER.of("sample", "fork")));
    }

    @Test
    void aSequenceAloneAsksForReviewAtNoLevel() {
        Profile before = profile(NPMRC, SHELL).toBuilder()
                .sequences(List.of(sequence(SHELL, NPMRC)))
                .build();
        Profile after =
                before.toBuilder().sequences(List.of(sequence(NPMRC, SHELL))).build();

        Comparison comparison = Rules.standard().compare(before, after);

        assertEquals(after.sequences(), comparison.addedSequences());
        assertEquals(before.sequences(), comparison.removedSequences());
        assertTrue(Report.of(comparison).reviewRequired());
        assertEquals(ReviewLevel.NONE, Report.of(comparison).highestReviewLevel());
    }

    @Test
    void withNoBaselineEverythingIsAddedHighestFirst() {
        Comparison comparison = Rules.standard().judge(profile(read("/etc/hosts"), SHELL, NPMRC));

        assertEquals("BL100 BL300 BL500", ids(comparison.added()));
        assertEquals(Optional.empty(), comparison.baseline());
    }

    private static Sequence sequence(Behavior... behaviors) {
        return new Sequence(
                behaviors[0].owner(), Stream.of(behaviors).map(Behavior::id).toList());
    }
}
