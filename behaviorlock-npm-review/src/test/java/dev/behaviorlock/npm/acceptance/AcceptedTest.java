package dev.behaviorlock.npm.acceptance;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.phase.ForcedArguments;
import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.profile.BehaviorType;
import dev.behaviorlock.api.profile.Occurrence;
import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.api.report.Finding;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.api.report.RuleId;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AcceptedTest {
    private static final String START = "version 1\nobserved lifecycle offline\n";

    private static LockContent parse(String text) {
        return LockContent.parse(text.getBytes(StandardCharsets.UTF_8), "lock");
    }

    private static List<String> lines(String rule, ReviewLevel level, Behavior.Builder behavior) {
        Finding finding = Finding.builder()
                .ruleId(RuleId.of(rule))
                .reviewLevel(level)
                .reason("")
                .phase(Phase.LIFECYCLE)
                .behavior(behavior.owner("a").build())
                .build();
        return FindingLines.of(finding);
    }

    private static Behavior.Builder exec(String program, String... arguments) {
        return Behavior.builder()
                .type(BehaviorType.PROCESS_EXEC)
                .operation("exec")
                .target(program)
                .arguments(List.of(arguments));
    }

    private static Finding high(String rule, BehaviorType type, String operation, String target) {
        return Finding.builder()
                .ruleId(RuleId.of(rule))
                .reviewLevel(ReviewLevel.HIGH)
                .reason("")
                .phase(Phase.LIFECYCLE)
                .behavior(Behavior.builder()
                        .owner("a")
                        .type(type)
                        .operation(operation)
                        .target(target)
                        .build())
                .build();
    }

    private static Finding write(String path) {
        return high("BL400", BehaviorType.FILESYSTEM_WRITE, "write", path);
    }

    @Test
    void aRequestsLineAcceptsItsLookUpAndConnectionAndNoOthers() {
        Finding lookUp = high("BL202", BehaviorType.NETWORK_DNS, "query", "a.invalid");
        List<Finding> findings = List.of(
                lookUp,
                high("BL200", BehaviorType.NETWORK_CONNECT, "connect", "a.invalid:443"),
                high("BL201", BehaviorType.NETWORK_REQUEST, "https", "a.invalid:443"));
        LockContent lock = parse(START).accepting(findings);

        assertEquals(List.of("a BL201 network.request https a.invalid:443"), lock.lines());
        assertTrue(findings.stream().allMatch(lock::covers));
        assertFalse(lock.covers(high("BL202", BehaviorType.NETWORK_DNS, "query", "b.a.invalid")));
        assertFalse(lock.covers(high("BL200", BehaviorType.NETWORK_CONNECT, "connect", "a.invalid:22")));
        assertFalse(
                lock.covers(lookUp.toBuilder().reviewLevel(ReviewLevel.CRITICAL).build()));
        assertFalse(lock.covers(lookUp.toBuilder().phase(Phase.IMPORT).build()));
    }

    @Test
    void aCopiedDirectoryIsOneLineThatAcceptsNothingBesideIt() {
        List<Finding> findings =
                new ArrayList<>(List.of(high("BL400", BehaviorType.FILESYSTEM_WRITE, "mkdir", "$PROJECT/.tool")));
        List.of("a", "b", "c", "d/e", "d/f").forEach(name -> findings.add(write("$PROJECT/.tool/skills/" + name)));
        LockContent lock = parse(START).accepting(findings);

        assertEquals(List.of("a BL400 filesystem.write under $PROJECT/.tool/skills"), lock.lines());
        assertTrue(findings.stream().allMatch(lock::covers));
        assertFalse(lock.covers(write("$PROJECT/.tool/skills2/a")));
        assertFalse(lock.covers(write("$PROJECT/.tool")));
        assertFalse(lock.covers(high("BL400", BehaviorType.FILESYSTEM_WRITE, "symlink", "$PROJECT/.tool/skills/a")));
        assertFalse(lock.covers(high("BL401", BehaviorType.FILESYSTEM_WRITE, "write", "$PROJECT/.tool/skills/a")));
        assertEquals(5, parse(START).accepting(findings.subList(0, 5)).size());
    }

    @Test
    void noLineHoldsOurArgumentAndAStoredOneThatDoesStillAccepts() {
        for (String argument : ForcedArguments.BY_ID.values()) {
            Finding finding = write("$HOME/" + argument + "/x");
            String text = START + "a\n  BL400 filesystem.write write \"$HOME/" + argument + "/x\"\n";
            LockContent written = parse(START).accepting(List.of(finding));

            assertEquals(List.of("a BL400 filesystem.write write $HOME/<argument>/x"), written.lines());
            assertTrue(parse(text).covers(finding));
            assertEquals(text, LockEditor.edit(text, parse(text), written, ""));
        }
    }

    @Test
    void aReasonStandsBesideEachNewLineAndCannotAddOne(@TempDir Path directory) throws IOException {
        Path file = Files.writeString(directory.resolve("lock"), START + "a\n  R t 1\n");

        parse(START + "a\n R t 1\n R t 2\n").addTo(file, "it is \"ours\n  R t 3");

        assertTrue(Files.readString(file).contains("  R t 1\n  R t 2  # it is \"ours"), Files.readString(file));
        assertEquals(
                List.of("a R t 1", "a R t 2"),
                LockContent.read(file).orElseThrow().lines());
    }

    @Property(seed = "1")
    void anyWordsAreWrittenAsOneLineOfAsciiAndReadBack(@ForAll List<String> words) {
        String line = LockWords.join(words);
        assertTrue(line.chars().allMatch(c -> c >= ' ' && c <= '~'), line);
        assertEquals(words, LockWords.split(line));
    }

    @Test
    void anEditorsHabitsChangeNothing() {
        String tidy = START + "\na\n  BL202 network.dns query a.invalid\n  BL700 package.script install \"x # y\"\n";
        String edited = "\uFEFF" + START.replace("\n", " \r\n")
                + "a # ours\r\n\tBL700  package.script install \"x # y\"\r\nBL202 network.dns query \"a.invalid\" # telemetry";
        assertEquals(parse(tidy).lines(), parse(edited).lines());
        assertEquals(parse(tidy).observed(), parse(edited).observed());
        assertEquals(
                parse(tidy).lines(),
                LockContent.parse(tidy.getBytes(StandardCharsets.UTF_16), "lock")
                        .lines());
        assertEquals(2, parse(tidy).size());
    }

    @Test
    void aNewLockIsSortedAndAnOldOneKeepsItsCommentsAndLineEnds(@TempDir Path directory) throws IOException {
        Path file = directory.resolve("lock");
        LockContent first = parse(START + "d\n R t 1\nb\n R t 4\n R t 2\nz\n R t 1\n");
        first.addTo(file, "");
        assertTrue(Files.readString(file).endsWith(START + "\nb\n  R t 2\n  R t 4\n\nd\n  R t 1\n\nz\n  R t 1\n"));

        Files.writeString(
                file,
                "\uFEFF" + START
                        + "\r\n# of b\nb\r\n\tR t 2 # caf\u00e9\r\n# of 4\r\n  R t 4\r\n\r\nd\r\n  R t 1\r\nz\r\n  R t 1");
        parse(
                        "version 1\nobserved static\na\n R t 1\nb\n R t 2\n R t 3\n R t 4\n R t 5\ne\n R t 1\nz\n R t 1\n R t 2\n")
                .replace(file, first);
        assertEquals("""
                \uFEFFversion 1
                observed static\r
                \r
                a\r
                  R t 1\r
                \r
                # of b
                b\r
                \tR t 2 # caf\u00e9\r
                  R t 3\r
                # of 4\r
                  R t 4\r
                  R t 5\r
                \r
                e\r
                  R t 1\r
                z\r
                  R t 1\r
                  R t 2\r
                """, Files.readString(file));
    }

    @Property(seed = "1", tries = 300)
    void anEditedLockSaysExactlyWhatIsWanted(
            @ForAll @Size(max = 12) List<Byte> present, @ForAll @Size(max = 12) List<Byte> wanted) {
        Function<List<Byte>, String> text = numbers -> START
                + numbers.stream()
                        .map(n -> "p" + (n & 3) + "\n R t " + (n >> 2 & 3) + "\n")
                        .collect(Collectors.joining());
        LockContent expected = parse(text.apply(wanted));
        assertEquals(
                expected.lines(),
                parse(LockEditor.edit(text.apply(present), parse(text.apply(present)), expected, ""))
                        .lines());
    }

    @Test
    void linesThatWereAcceptedWhileLockObservedStay(@TempDir Path directory) throws IOException {
        Path file = Files.writeString(directory.resolve("lock"), START + "gone\n R t 1\n");
        LockContent whenRead = LockContent.readToEdit(file).orElseThrow();
        parse(START + "meanwhile\n R t 1\n").addTo(file, "");

        parse(START + "observed\n R t 1\n").replace(file, whenRead);
        assertEquals(
                List.of("meanwhile R t 1", "observed R t 1"),
                LockContent.read(file).orElseThrow().lines());
    }

    @Test
    void damageIsNamedWithItsLine() {
        Map.of(
                        "",
                        "lock is empty",
                        "version 2\n",
                        "line 1: a lock that this release reads",
                        "version 1\na\n",
                        "line 2: the line \"observed",
                        START + "<<<<<<< HEAD\n",
                        "line 3: there is a merge conflict marker",
                        START + "  BL700 package.script x\n",
                        "line 3: a behavior must follow",
                        START + "a\n  BL700\n",
                        "line 4: a behavior has",
                        START + "a\n  BL700 package.script \"x\n",
                        "line 4: a quote is not closed")
                .forEach((text, cause) -> {
                    String message = assertThrows(BehaviorLockException.class, () -> parse(text))
                            .getMessage();
                    assertTrue(message.contains(cause), message);
                });
    }

    @ParameterizedTest
    @CsvSource({
        "/usr/bin/node, /opt/node/bin/node",
        "/usr/bin/dash, /bin/bash",
        "/usr/bin/node /usr/bin/npm, /opt/node/bin/node /opt/node/lib/node_modules/npm/bin/npm-cli.js",
        "/usr/bin/python3.11, python3",
        "/usr/bin/x86_64-linux-gnu-g++-12, /usr/bin/aarch64-linux-gnu-g++-13",
        "$MODULES/@tool/linux-x64/bin/tool, $MODULES/@tool/linux-arm64/bin/tool",
        "$PACKAGE/dist/run-2KG5ATHU.js, $PACKAGE/dist/run-7QX4MZPA.js"
    })
    void aProgramHasOneLineOnEveryMachineAndInEveryBuild(String here, String there) {
        assertEquals(
                lines("BL301", ReviewLevel.MEDIUM, exec(here, "1")),
                lines("BL301", ReviewLevel.MEDIUM, exec(there, "2")));
    }

    @Test
    void whatMattersIsNeverFolded() {
        assertEquals(
                List.of("BL300 process.exec curl https://linux-x64.invalid/1.2.3"),
                lines("BL300", ReviewLevel.HIGH, exec("/usr/bin/curl", "https://linux-x64.invalid/1.2.3")));
        assertEquals(
                List.of(),
                lines(
                        "BL300",
                        ReviewLevel.HIGH,
                        exec("/usr/bin/curl", "https://a").traits(Set.of("cut"))));
        assertEquals(
                List.of("BL301 process.exec $MODULES/base64url/run"),
                lines("BL301", ReviewLevel.MEDIUM, exec("$MODULES/base64url/run")));
        Behavior.Builder secrets = Behavior.builder()
                .type(BehaviorType.FILESYSTEM_READ)
                .operation("read")
                .target("$HOME/.ssh/<id>")
                .occurrences(Stream.of("one", "two")
                        .map(key -> Occurrence.builder()
                                .target("$HOME/.ssh/" + key)
                                .program("/usr/bin/cat")
                                .build())
                        .toList());
        assertEquals(
                List.of(
                        "BL100 filesystem.read read $HOME/.ssh/one by cat",
                        "BL100 filesystem.read read $HOME/.ssh/two by cat"),
                lines("BL100", ReviewLevel.CRITICAL, secrets));
    }
}
