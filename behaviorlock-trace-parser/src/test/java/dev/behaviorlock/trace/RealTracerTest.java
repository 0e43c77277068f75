package dev.behaviorlock.trace;

import static dev.behaviorlock.trace.Traces.NORMALIZER;
import static dev.behaviorlock.trace.Traces.SAMPLES;
import static dev.behaviorlock.trace.Traces.SUBJECT;
import static dev.behaviorlock.trace.Traces.acts;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.profile.Profile;
import dev.behaviorlock.isolation.tck.machine.Prerequisites;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Traces real programs with this machine's strace, and reads what strace 7.2 wrote for one of them. */
class RealTracerTest {
    private static final List<String> TOUR = List.of(
            "rename $WORK/d/caf\\xe9",
            "delete $WORK/hard",
            "list $WORK/d",
            "chmod $WORK/d/caf\\xe9",
            "inspect $WORK/d",
            "inspect $WORK/d/b",
            "map $WORK/d/caf\\xe9",
            "truncate $WORK/d/caf\\xe9",
            "mkdir $WORK/d",
            "rename $WORK/d/b",
            "write $WORK/d/caf\\xe9",
            "link $WORK/hard [$WORK/d/b]",
            "symlink $WORK/soft [$WORK/d]",
            "accept 127.0.0.1:0",
            "bind 127.0.0.1:0",
            "listen 127.0.0.1:0",
            "connect 127.0.0.1:<port>",
            "connect unix:$WORK/d/none",
            "send 127.0.0.1:<port>",
            "socket inet stream",
            "socket unix stream",
            "fork $WORK/tour",
            "exec $WORK/tour",
            "exec /usr/bin/true [a b]",
            "search absent",
            "memfd memory",
            "sleep CLOCK_REALTIME");

    @TempDir
    Path directory;

    @ParameterizedTest
    @ValueSource(strings = {"f", "f-yy-tt-T-Y", "f-X-raw"})
    void readsACurrentStrace(String options) {
        assertTour(Traces.sample("current/" + options + ".strace"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"-f -o ../t", "-ff -yy -o ../t", "-f -xx -y -r -i -o ../t", "-f -q 2>../t", "-f -tt -r 2>../t"})
    void coversEveryKindOfCall(String options) throws Exception {
        run("cc -w -o tour '" + SAMPLES.resolve("current/tour.c").toAbsolutePath() + "'");
        run("strace " + options + " ./tour");
        assertTour(profile());
    }

    private static void assertTour(Profile profile) {
        assertEquals(TOUR, acts(profile));
        assertEquals(
                "attempt",
                profile.behaviors()
                        .get(TOUR.indexOf("connect 127.0.0.1:<port>"))
                        .outcome());
        assertEquals(Map.of(), profile.coverage().unknownCalls());
        assertEquals(0, profile.coverage().unreadableLines());
        assertEquals(List.of(), profile.coverage().gaps());
    }

    @Test
    void theRuntimesStartIsNoBehaviorButTheSameReadByTheScriptIs() throws Exception {
        String trace = "strace -f -y -s 4096 -e trace=%file,%process,%network,io_uring_setup"
                + " -e inject=io_uring_setup:error=ENOSYS -o ../t ";
        run(trace + "sh -c 'node -e 0; :'");
        assertEquals(
                List.of("exec", "exec"),
                profile().behaviors().stream()
                        .map(b -> b.operation())
                        .filter(o -> !o.equals("inspect"))
                        .toList(),
                () -> acts(profile()).toString());
        run(trace + "node -e 'fs.readFileSync(\"/proc/self/cgroup\")'");
        assertTrue(acts(profile()).contains("read /proc/self/cgroup"));
    }

    @Test
    void aBuildComesOutTheSameEveryTime() throws Exception {
        String build = "rm -f a.o a.a a.out; echo 'int main(void) { return 0; }' >a.c; strace -f -y -s 4096 -o ../t"
                + " -e trace=%file,%process sh -c 'cc -c a.c && ar rcs a.a a.o && cc a.a && rm -r $(mktemp -d)'";
        run(build);
        Profile first = profile();
        run(build);
        assertEquals(acts(first), acts(profile()));
        assertTrue(acts(first).contains("write $TMP/<id>.s"), acts(first).toString());
        assertFalse(acts(first).toString().contains("$UNKNOWN"));
    }

    private Profile profile() {
        return NORMALIZER.normalize(SuppliedTrace.of(directory.resolve("t"), SUBJECT)
                .withHome("/home/none")
                .withWork(directory.resolve("project").toString())
                .evidence());
    }

    private void run(String command) throws IOException, InterruptedException {
        Prerequisites.require(
                shell("command -v strace && command -v cc && command -v node") == 0, "strace, cc or node is missing");
        assertEquals(0, shell(command), () -> command);
    }

    private int shell(String command) throws IOException, InterruptedException {
        Prerequisites.require(System.getProperty("os.name").equals("Linux"), "strace needs Linux");
        ProcessBuilder builder = new ProcessBuilder("sh", "-c", command)
                .directory(Files.createDirectories(directory.resolve("project")).toFile())
                .redirectErrorStream(true)
                .redirectOutput(directory.resolve("output").toFile());
        builder.environment().keySet().retainAll(List.of("PATH"));
        Process process = builder.start();
        try {
            assertTrue(process.waitFor(3, TimeUnit.MINUTES), command);
            return process.exitValue();
        } finally {
            process.destroyForcibly();
        }
    }
}
