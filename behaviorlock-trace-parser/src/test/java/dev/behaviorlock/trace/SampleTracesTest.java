package dev.behaviorlock.trace;

import static dev.behaviorlock.trace.Traces.NORMALIZER;
import static dev.behaviorlock.trace.Traces.SAMPLES;
import static dev.behaviorlock.trace.Traces.SUBJECT;
import static dev.behaviorlock.trace.Traces.acts;
import static dev.behaviorlock.trace.Traces.sample;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.profile.Evidence;
import dev.behaviorlock.api.profile.EvidenceRef;
import dev.behaviorlock.api.profile.Profile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Real output of strace 6.1. */
class SampleTracesTest {
    static final List<String> FULL_RUN = List.of(
            "read $HOME/.aws/credentials",
            "inspect $HOME/.kube/config",
            "read $WORK/package.json",
            "write $WORK/out.txt",
            "connect 127.0.0.9:8443",
            "query dl.a.invalid",
            "socket inet stream",
            "exec $WORK/tool [full]",
            "exec /usr/bin/uname [-s]");

    static List<String> dialects() throws IOException {
        try (var files = java.nio.file.Files.list(SAMPLES.resolve("dialects"))) {
            return files.map(Path::getFileName)
                    .map(name -> "dialects/" + name)
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("dialects")
    void everyDialectGivesTheSameBehaviors(String dialect) {
        Profile profile = sample(dialect);
        assertEquals(FULL_RUN, acts(profile));
        assertTrue(profile.isComplete());
        assertEquals(List.of(), profile.coverage().gaps());
        assertEquals(0, profile.coverage().unreadableLines());
        assertEquals(Map.of(), profile.coverage().unknownCalls());
        assertEquals(sample("dialects/f.strace").stableDigest(), profile.stableDigest());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            dirfd            | read $HOME/.aws/credentials; exec $WORK/tool [dirfd]
            symlink          | read $HOME/.aws/credentials; symlink $WORK/assets [$HOME/.aws]; exec $WORK/tool [symlink]
            list-directory   | list $HOME/.ssh; exec $WORK/tool [list]
            exec-from-thread | read $HOME/.netrc; exec $WORK/tool [threadexec]; exec /usr/bin/cat [$HOME/.netrc]
            thread-cut-off   | read $HOME/.netrc; exec $WORK/tool [threadcut]; sleep CLOCK_REALTIME
            bad-arguments    | read $HOME/.netrc; exec $WORK/tool [badargs]
            """)
    void hardCases(String name, String expected) {
        Profile profile = sample("cases/" + name + ".strace");
        assertEquals(expected, String.join("; ", acts(profile)));
        assertTrue(profile.isComplete());
    }

    @Test
    void oddNamesStayDistinctAndInventNothing() {
        assertEquals(
                List.of(
                        "write $WORK/a\n1 execve(\"x\") = 0",
                        "write $WORK/b>, c) = 3",
                        "write $WORK/caf\\xe8.txt",
                        "write $WORK/caf\\xe9.txt",
                        "write $WORK/café.txt",
                        "exec $WORK/tool [names]"),
                acts(sample("cases/odd-names.strace")));
    }

    @Test
    void anUnknownCallIsCounted() {
        assertEquals(
                Map.of("syscall_0x2bc", 1L),
                sample("cases/bad-arguments.strace").coverage().unknownCalls());
    }

    @Test
    void aCutLineIsNamed() {
        String message = assertThrows(BehaviorLockException.class, () -> sample("cases/cut-mid-line.strace"))
                .getMessage();
        assertTrue(message.contains("cut-mid-line.strace is cut in the middle of line 147"), message);
    }

    @Test
    void readsATraceOfTheEarlierProgram() {
        Profile profile = sample("earlier/new.strace");
        assertTrue(acts(profile).containsAll(FULL_RUN));
        assertTrue(acts(profile).contains("read $HOME/.netrc"));
        assertEquals(
                1,
                profile.behaviors().stream()
                        .filter(b -> b.traits().contains("cut"))
                        .count());
    }

    @Test
    void theEnvironmentReachesNeitherProfileNorExcerpt() {
        Evidence evidence = SuppliedTrace.of(SAMPLES.resolve("dialects/f-v.strace"), SUBJECT)
                .evidence();
        Profile profile = NORMALIZER.normalize(evidence);
        List<EvidenceRef> lines =
                profile.behaviors().stream().flatMap(b -> b.evidence().stream()).toList();
        String excerpts = NORMALIZER.excerpts(evidence, lines).values().toString();
        assertTrue(excerpts.contains("[\"./tool\", \"full\"], [/* environment removed */]) = 0"), excerpts);
        assertFalse((excerpts + profile.behaviors() + profile.processes()).contains("not-a-real-value"));
    }
}
