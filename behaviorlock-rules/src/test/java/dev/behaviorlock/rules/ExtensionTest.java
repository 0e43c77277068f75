package dev.behaviorlock.rules;

import static dev.behaviorlock.rules.Samples.added;
import static dev.behaviorlock.rules.Samples.behavior;
import static dev.behaviorlock.rules.Samples.ids;
import static dev.behaviorlock.rules.Samples.judged;
import static dev.behaviorlock.rules.Samples.profile;
import static dev.behaviorlock.rules.Samples.read;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.behaviorlock.api.profile.Profile;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.api.report.RuleId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ExtensionTest {
    @ParameterizedTest
    @CsvSource({
        "~/.config/acme, $HOME/.config/acme/key, BL100",
        "~/.config/acme/, /home/dev/.config/acme, BL100",
        "$HOME/.acme, /root/.acme, BL100",
        "~/.config/acme, $HOME/.config/acme2, BL500",
        "~/.config/acme, $PACKAGE/.config/acme, BL500",
        "$WORK/keys/*.pem, $WORK/keys/a.pem, BL100",
        "$WORK/keys/*.pem, $WORK/keys/old/a.pem, BL500",
        "$WORK/**/*.pem, $WORK/keys/old/a.pem, BL100",
        "**/vault.key, $MODULES/x/vault.key, BL100",
        "/tmp/agent, $TMP/agent/socket, BL100",
        "/work/keys, $WORK/keys/a, BL100"
    })
    void credentialLocationsCanBeAdded(String pattern, String path, String expected) {
        assertEquals(
                expected,
                ids(Rules.builder()
                        .credentialLocation(pattern)
                        .build()
                        .judge(profile(read(path)))
                        .added()));
        assertEquals("BL500", judged(read(path)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "/", ".acme", "acme/key", "~dev/key", "$PROJECT/key", "~/../key", "~\\.acme"})
    void aLocationThatCouldNeverMatchIsRefused(String pattern) {
        assertThrows(IllegalArgumentException.class, () -> Rules.builder().credentialLocation(pattern));
        assertThrows(IllegalArgumentException.class, () -> Rules.builder().persistenceLocation(pattern));
    }

    @Test
    void persistenceLocationsAndVariablesCanBeAdded() {
        Rules rules = Rules.builder()
                .persistenceLocation("$WORK/Jenkinsfile")
                .secretVariable("acme_*")
                .build();
        Profile profile = profile(
                behavior("filesystem.write write $WORK/Jenkinsfile"), behavior("environment.read read ACME_KEY"));

        assertEquals("BL101 BL404", ids(rules.judge(profile).added()));
        assertEquals("BL405 BL900", added(profile(), profile));
        assertThrows(IllegalArgumentException.class, () -> Rules.builder().secretVariable("$ACME"));
    }

    @Test
    void anAddedRuleCanRaiseALevelButNotLowerIt() {
        Profile profile = profile(read("/etc/hosts"), read("$HOME/.npmrc"));
        Rules rules = Rules.builder().add(everything("ACME1")).build();

        assertEquals("BL100 ACME1", ids(rules.judge(profile).added()));
        assertEquals("", ids(rules.compare(profile, profile).added()));
        assertEquals("ACME1", rules.all().get(rules.all().size() - 1).id().id());
    }

    @Test
    void idsAreUniqueAndOursAreReserved() {
        assertThrows(IllegalArgumentException.class, () -> Rules.builder().add(everything("BL999")));
        assertThrows(
                IllegalArgumentException.class,
                () -> Rules.builder().add(everything("A")).add(everything("A")));
    }

    private static Rule everything(String id) {
        return Rule.builder()
                .id(RuleId.of(id))
                .level(ReviewLevel.MEDIUM)
                .description("Anything")
                .matches((behavior, occurrence) -> true)
                .build();
    }
}
