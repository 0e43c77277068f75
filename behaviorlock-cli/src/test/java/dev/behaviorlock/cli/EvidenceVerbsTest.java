package dev.behaviorlock.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.profile.Evidence;
import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.common.json.JsonValue;
import dev.behaviorlock.evidence.ProfileStore;
import dev.behaviorlock.trace.TraceNormalizer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** validate, compare, keygen, sign and verify, on the traces and profiles that the earlier Go program wrote. */
class EvidenceVerbsTest {
    private static final Path GO = Path.of("../behaviorlock-evidence/src/test/resources/profiles-v3");
    private static final String SIGNED = "compare --require-signed --allow-external --key ~/ci.pub";

    @TempDir
    Path home;

    @BeforeEach
    void profiles() {
        run("profile --package sample@1.0.0 --output ~/old --trace " + GO.resolve("old.profile.json.evidence.strace"))
                .exits(0);
        run("profile --package sample@1.1.0 --output ~/new --trace " + GO.resolve("new.profile.json.evidence.strace"))
                .exits(0);
        run("keygen --output ~/ci").exits(0).prints("Ed25519 key sha256:");
    }

    private Invocation run(String command) {
        return Invocation.run(home, words(command));
    }

    private Object[] words(String command) {
        return Arrays.stream(command.split(" ", -1))
                .map(word -> word.replace("~", home.toString()))
                .toArray();
    }

    private void edit(String name, String text, String replacement) throws IOException {
        Files.writeString(
                home.resolve(name), Files.readString(home.resolve(name)).replace(text, replacement));
    }

    @Test
    void validateSaysEachCheckApart() {
        run("validate --profile ~/new")
                .exits(0)
                .prints("sample@1.1.0", "intact:   yes", "replayed: yes", "signed:   no; only a signature");
        run("validate --profile " + GO.resolve("new.profile.json"))
                .exits(0)
                .prints("intact:   yes", "replayed: no", "derived again");
        JsonValue json = run("validate --format json --profile ~/new").exits(0).json();
        assertTrue(json.get("replayed").asBoolean() && json.get("signer").isNull());
    }

    @Test
    void anEditedProfileIsNeitherValidatedNorComparedNorSigned() throws IOException {
        edit("new", ".netrc", ".notes");
        run("validate --profile ~/new").refuses("it leaves out [filesystem.read");
        run("compare --allow-external --baseline ~/old --candidate ~/new").refuses("is not what its evidence gives");
        run("sign --key ~/ci.key --output ~/b ~/new").refuses("is not what its evidence gives");
        assertFalse(Files.exists(home.resolve("b")));
    }

    @Test
    void comparesTheGoProgramsProfilesWithEachOtherAndWithOurs() {
        String candidate = " --candidate " + GO.resolve("new.profile.json");
        run("compare --baseline ~/old" + candidate).refuses("--allow-external");
        for (Object baseline : List.of("~/old", GO.resolve("old.profile.json"))) {
            JsonValue report = run("compare --allow-external --baseline " + baseline + candidate)
                    .exits(1)
                    .json();
            assertEquals(
                    "critical", report.get("summary").get("highestReviewLevel").asString());
            assertEquals(
                    "BL100", report.get("added").items().get(0).get("ruleId").asString());
        }
        run("compare --allow-external --fail-on none --format text --baseline ~/old" + candidate)
                .exits(0)
                .prints(".netrc", "intact, replayed, not signed");
        run("compare --allow-external --baseline ~/new" + candidate).exits(0);
    }

    @Test
    void findsATraceThatIsElsewhere() throws IOException {
        Files.move(home.resolve("new.evidence.strace"), home.resolve("trace"));
        run("validate --profile ~/new").refuses("new.evidence.strace is missing");
        run("validate --profile ~/new --evidence ~/old.evidence.strace").refuses("are recorded for it");
        run("validate --profile ~/new --evidence ~/trace").exits(0);
        run("compare --allow-external --baseline ~/old --candidate ~/new --candidate-evidence ~/trace")
                .exits(1);
        run("sign --key ~/ci.key --output ~/b --evidence ~/trace ~/new").exits(0);
    }

    @Test
    void anErrorNamesTheGivenTraceAndNotItsCopy() throws IOException {
        Files.writeString(home.resolve("notes.txt"), "this is no trace\n");
        run("profile --package sample@1.2.0 --trace ~/notes.txt --output ~/new").refuses("notes.txt");
        run("validate --profile ~/new").exits(0).prints("sample@1.1.0");
    }

    @Test
    void aReportNeverReplacesItsInput() {
        for (String output : List.of("~/./old", "~/new.evidence.strace")) {
            run("compare --allow-external --baseline ~/old --candidate ~/new --output " + output)
                    .refuses("would replace");
        }
        run("compare --allow-external --baseline ~/old --candidate ~/new --output ~/report")
                .exits(1);
        assertTrue(Files.exists(home.resolve("report")));
    }

    @Test
    void verifiesOnlyTheExpectedBundleOfATrustedKey() {
        run("keygen --algorithm ecdsa-p256 --output ~/other").exits(0).prints("ECDSA P-256");
        run("keygen --output ~/ci").refuses("never replaced");
        run("sign --key ~/ci.key --commit abc --attach note=~/other.pub --output ~/b ~/new")
                .exits(0);

        run("verify --key ~/other.pub --key ~/ci.pub --subject sample@1.1.0 --commit abc ~/b")
                .exits(0)
                .prints("signed:   yes, by the trusted key", "replayed: yes", "claims commit: abc", "attachment note");
        assertEquals(
                "abc",
                run("verify --format json --key ~/ci.pub ~/b")
                        .exits(0)
                        .json()
                        .get("claims")
                        .get("commit")
                        .asString());
        run("verify ~/b").refuses("no key is trusted");
        run("verify --key ~/other.pub ~/b").refuses("not signed by a trusted key");
        run("verify --key ~/ci.pub --subject sample@1.0.0 ~/b").refuses("sample@1.0.0 is expected");
        run("verify --key ~/ci.pub --integrity sha1-" + "A".repeat(27) + "= ~/b")
                .refuses("no tarball");
        run("verify --key ~/ci.pub --commit abd ~/b").refuses("its commit is abc");
        run("verify --key ~/ci.pub --claim commit=abd --commit abc ~/b").refuses("twice");
        run("verify --key ~/ci.pub --claim commit= ~/b").refuses("needs a name, = and a value");
        run("verify --key ~/ci.pub ~/new").refuses("is not a bundle");
    }

    @Test
    void comparesSignedBundles() {
        run("sign --key ~/ci.key --commit abc --output ~/both ~/old ~/new").exits(0);
        run("sign --key ~/ci.key --output ~/first ~/old").exits(0);
        String sides = " --baseline ~/first --candidate ~/both";

        run(SIGNED + sides + " --candidate-subject sample@1.1.0 --commit abc --format text")
                .exits(1)
                .prints("signed by sha256:");
        run(SIGNED + sides).refuses("choose one with --candidate-subject");
        run(SIGNED + sides + " --baseline-subject sample@0.9.0").refuses("sample@0.9.0 is expected");
        run(SIGNED + sides + " --commit abd").refuses("its commit is abc");
        run(SIGNED + " --baseline ~/first --candidate ~/new").refuses("is not a bundle");
        run("compare --require-signed" + sides).refuses("no key is trusted");
        run("compare --key ~/ci.pub --baseline ~/old --candidate ~/new").refuses("add --require-signed");
        run("compare" + sides).refuses("is a bundle, not a profile");
    }

    @Test
    void pairsTheProfilesOfBundlesByPhaseAndSkipsNone() {
        ProfileStore store = new ProfileStore(new TraceNormalizer());
        for (String name : List.of("old", "new")) {
            Evidence evidence = store.read(home.resolve(name)).evidence();
            store.write(
                    evidence.toBuilder()
                            .capture(evidence.capture().toBuilder()
                                    .phase(Phase.IMPORT)
                                    .build())
                            .build(),
                    home.resolve(name + "-import"));
        }
        run("sign --key ~/ci.key --output ~/a ~/old ~/old-import").exits(0);
        run("sign --key ~/ci.key --output ~/b ~/new-import ~/new").exits(0);
        run("sign --key ~/ci.key --output ~/c ~/new").exits(0);
        run(SIGNED + " --baseline ~/a --candidate ~/b").exits(1).prints("\"import\"", "\"external\"");
        run(SIGNED + " --baseline ~/a --candidate ~/c").refuses("sign the same phases");
        run("compare --allow-external --baseline ~/old-import --candidate ~/new")
                .refuses("phase");
    }

    @Test
    void takesAPasswordFromAFileOrAVariable() throws Exception {
        Process openssl = new ProcessBuilder(
                        "openssl",
                        "pkey",
                        "-in",
                        "ci.key",
                        "-aes-256-cbc",
                        "-passout",
                        "pass:open up",
                        "-out",
                        "locked")
                .directory(home.toFile())
                .start();
        assertEquals(0, openssl.waitFor());
        String sign = "sign --key ~/locked --output ~/b ~/new";
        run(sign).refuses("--password-file");
        Invocation.run(Map.of("BEHAVIORLOCK_KEY_PASSWORD", "wrong"), false, words(sign))
                .refuses("password is wrong");
        Invocation.run(Map.of("BEHAVIORLOCK_KEY_PASSWORD", "open up"), false, words(sign))
                .exits(0);
        Files.writeString(home.resolve("password"), "\ufeffopen up\r\n");
        run(sign + " --password-file ~/password").exits(0);
        run("verify --key ~/ci.pub ~/b").exits(0);
    }
}
