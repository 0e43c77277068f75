package dev.behaviorlock.trace;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class TraceReaderTest {
    private static final String SYNTAX = "\"\\<>()[]{},=/*.@ ?-+0x\n";

    private static List<SystemCall> read(String trace) {
        List<SystemCall> calls = new ArrayList<>();
        try (TraceReader reader = TraceReader.of(new ByteArrayInputStream(trace.getBytes(ISO_8859_1)), "trace")) {
            reader.calls().forEach(calls::add);
            assertEquals(Optional.empty(), reader.next());
            assertEquals(0, reader.unreadableLines());
        }
        return calls;
    }

    @Test
    void givesStructuredArgumentsAndJoinsSplitCalls() {
        List<SystemCall> calls = read("""
                7 connect(3<TCP:[1.2.3.4:5->6.7.8.9:10]>, {sa_family=AF_INET, sin_port=htons(80)}, 16 <unfinished ...>
                8 read(0</dev/null<char 1:3>>, "ab"..., 1<<4) = 16
                7 <... connect resumed>) = -1 EINPROGRESS (Operation now in progress)
                """);
        SystemCall connect = calls.get(1);
        assertEquals(List.of(1L, 7L, "connect"), List.of(connect.line(), connect.pid(), connect.name()));
        assertEquals(Optional.of("EINPROGRESS"), connect.errno());
        assertEquals(
                Optional.of("TCP:[1.2.3.4:5->6.7.8.9:10]"),
                connect.arguments().get(0).annotation());
        Argument address = connect.arguments().get(1);
        assertTrue(address.field("sa_family").orElseThrow().has("AF_INET"));
        assertEquals(
                Optional.of(80L),
                address.field("sin_port").orElseThrow().elements().get(0).number());
        assertEquals(3, calls.get(0).arguments().size());
        assertTrue(calls.get(0).arguments().get(1).isCut());
    }

    @Provide
    Arbitrary<String> leads() {
        return Arbitraries.of("%d  ", "%d<a b> ", "[pid %5d] ", "[pid %d<x>] ")
                .flatMap(pid -> Arbitraries.of(
                                "",
                                "09:12:11 ",
                                "09:12:11.105045 (+     0.000363) ",
                                "1798189931.137691123 ",
                                "     0.000065 ",
                                "[ 257] [00007fb2b78eaad7] ",
                                "[????????????????] ")
                        .map(columns -> pid + columns));
    }

    @Property(seed = "1", tries = 500)
    void aCallSurvivesEveryDialect(
            @ForAll @Size(min = 1, max = 40) byte[] name,
            @ForAll @IntRange(min = 1, max = 4_194_304) int pid,
            @ForAll("leads") String lead,
            @ForAll @IntRange(max = 63) int options) {
        boolean hex = (options & 1) != 0;
        String head = lead.formatted(pid);
        String annotation = (options & 2) != 0
                ? "<" + escaped("/d".getBytes(ISO_8859_1), hex, true) + escaped(name, hex, true) + ">"
                : "";
        String end = ((options & 4) != 0 ? "\r\n" : "\n")
                + ((options & 8) != 0 ? " > /lib/libc.so.6(open+0x1) [0x2]\n" : "");
        String split = (options & 16) != 0 ? " <unfinished ...>" + end + head + "<... openat resumed>" : "";
        String time = (options & 32) != 0 ? " <0.000278>" : "";
        String trace = head + "openat(5" + annotation + ", \"" + escaped(name, hex, false) + "\", O_RDONLY" + split
                + ") = 6" + annotation + time + end;

        SystemCall call = read(trace).get(0);
        assertEquals(
                List.of(1L, (long) pid, "openat", 3),
                List.of(call.line(), call.pid(), call.name(), call.arguments().size()));
        assertArrayEquals(name, call.arguments().get(1).bytes().orElseThrow());
        assertEquals(Optional.of(6L), call.result());
        assertEquals(call.arguments().get(0).annotation(), call.resultAnnotation());
    }

    private static String escaped(byte[] bytes, boolean hex, boolean annotation) {
        StringBuilder out = new StringBuilder();
        for (byte b : bytes) {
            int c = b & 0xff;
            if (hex || c < ' ' || c > '~' || (annotation && (c == '<' || c == '>'))) {
                out.append((hex ? "\\x%02x" : "\\%03o").formatted(c));
            } else {
                out.append(c == '"' || c == '\\' ? "\\" : "").append((char) c);
            }
        }
        return out.toString();
    }

    @Property(seed = "2", tries = 200)
    void arbitraryBytesGiveAResultOrOurOwnError(@ForAll byte[] data) {
        assertDoesNotThrow(() -> TraceFuzzer.fuzzerTestOneInput(data));
    }

    @Property(seed = "3", tries = 400)
    void damagedTracesGiveAResultOrOurOwnError(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        List<String> samples = List.of(
                "current/f-yy-tt-T-Y",
                "current/f-X-raw",
                "dialects/f-stderr",
                "dialects/f-X-verbose",
                "cases/exec-from-thread");
        StringBuilder trace = new StringBuilder(Files.readString(
                Traces.SAMPLES.resolve(samples.get(random.nextInt(samples.size())) + ".strace"), ISO_8859_1));
        for (int edits = 1 + random.nextInt(200); edits > 0; edits--) {
            int at = random.nextInt(trace.length() - 20);
            trace.replace(at, at + random.nextInt(12), String.valueOf(SYNTAX.charAt(random.nextInt(SYNTAX.length()))));
        }
        assertDoesNotThrow(() -> TraceFuzzer.fuzzerTestOneInput(trace.toString().getBytes(ISO_8859_1)));
    }
}
