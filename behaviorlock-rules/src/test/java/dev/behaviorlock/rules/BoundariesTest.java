package dev.behaviorlock.rules;

import static dev.behaviorlock.rules.Samples.added;
import static dev.behaviorlock.rules.Samples.behavior;
import static dev.behaviorlock.rules.Samples.edit;
import static dev.behaviorlock.rules.Samples.ids;
import static dev.behaviorlock.rules.Samples.judged;
import static dev.behaviorlock.rules.Samples.on;
import static dev.behaviorlock.rules.Samples.profile;
import static dev.behaviorlock.rules.Samples.read;
import static dev.behaviorlock.rules.Samples.supplied;
import static dev.behaviorlock.rules.Samples.with;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.behaviorlock.api.credential.CredentialLocations;
import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.profile.Profile;
import dev.behaviorlock.api.report.Comparison;
import dev.behaviorlock.api.report.Finding;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

class BoundariesTest {
    @ParameterizedTest
    @CsvFileSource(resources = "boundaries.txt", delimiter = '|')
    void aNewBehaviorGetsItsRuleAndLevel(String rule, String level, String words) {
        List<Finding> added =
                Rules.standard().compare(profile(), profile(behavior(words))).added();

        assertEquals(rule, ids(added));
        assertEquals(level, added.get(0).reviewLevel().id());
    }

    @ParameterizedTest
    @CsvFileSource(resources = "boundaries.txt", delimiter = '|')
    void whatBothSidesDoIsNeverAddedAndIsListedFromHighUp(String rule, String level, String words) {
        Comparison comparison = Rules.standard().compare(profile(behavior(words)), profile(behavior(words)));

        assertEquals("", ids(comparison.added()));
        assertEquals(List.of(), comparison.removed());
        assertEquals(level.equals("high") || level.equals("critical") ? rule : "", ids(comparison.unchanged()));
    }

    @Test
    void everyRuleHasABoundaryHereOrNeedsTwoSides() throws IOException {
        Set<String> tested =
                new TreeSet<>(Set.of("BL103", "BL305", "BL306", "BL701", "BL703", "BL705", "BL720", "BL803"));
        try (InputStream in = getClass().getResourceAsStream("boundaries.txt")) {
            new String(in.readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .filter(line -> line.startsWith("BL"))
                    .forEach(line -> tested.add(line.substring(0, 5)));
        }

        List<String> ids =
                Rules.standard().all().stream().map(rule -> rule.id().id()).toList();
        assertEquals(
                List.of(),
                ids.stream().filter(id -> !tested.contains(id)).toList(),
                "give these a line in boundaries.txt");
        assertEquals(List.copyOf(tested), ids, "two rules share an id, or boundaries.txt names a rule that is gone");
    }

    @Test
    void everyListedLocationMatchesAndItsLongerNamesakeDoesNot() {
        for (String pattern : CredentialLocations.PATTERNS) {
            String path = pattern.replace("~", "/Users/dev").replace("*", "x");
            assertEquals("BL100", judged(read(path)), pattern);
            assertEquals(pattern.endsWith("*") ? "BL100" : "BL500", judged(read(path + "_notes")), pattern);
        }
        for (String pattern : StandardLists.PERSISTENCE_LOCATIONS) {
            Behavior write =
                    on("filesystem.write write", pattern.replace("~", "$HOME").replace("*", "x"));
            assertEquals(pattern.startsWith("~/.ssh") ? "BL100" : "BL404", judged(write), pattern);
        }
    }

    @Test
    void aFailedAttemptCounts() {
        assertEquals(
                "BL100",
                judged(read("$HOME/.netrc").toBuilder()
                        .outcome("failed")
                        .errno("ENOENT")
                        .build()));
    }

    @Test
    void anUnresolvedPathIsAFindingWhateverItIsCalled() {
        assertEquals("BL602", judged(with(read("notes.txt"), "unresolved")));
    }

    @Test
    void aSuppliedTraceOwnsItsWorkDirectoryButNotItsSecrets() {
        assertEquals("BL401", added(supplied(), supplied(behavior("filesystem.write write $WORK/out.txt"))));
        assertEquals(
                "BL404", added(supplied(), supplied(behavior("filesystem.write write $WORK/.git/hooks/pre-push"))));
        assertEquals("BL100", added(supplied(), supplied(read("$WORK/.env"))));
    }

    @Test
    void aTraceThatBeganInAHomeDirectoryStillShowsItsSecrets() {
        Profile inHome = edit(
                supplied(read("$WORK/.ssh/id_rsa")),
                capture -> capture.home(Optional.empty()).work("/home/dev"));

        assertEquals("BL100", added(supplied(), inHome));
        assertEquals("BL500", added(supplied(), supplied(read("$WORK/.ssh/id_rsa"))));
    }

    @Test
    void aPackageMayProvideItsOwnNameUnlessThatIsTheRuntime() {
        assertEquals(
                "BL716",
                judged(behavior("package.bin provide which").toBuilder()
                        .owner("which")
                        .build()));
        assertEquals(
                "BL704",
                judged(behavior("package.bin provide node").toBuilder()
                        .owner("node")
                        .build()));
    }
}
