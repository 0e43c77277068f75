package dev.behaviorlock.trace;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.profile.Profile;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Enumeration;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LargeTraceTest {
    private static final byte[] HEADERS = headers().getBytes(ISO_8859_1);

    private static String headers() {
        StringBuilder lines = new StringBuilder();
        for (int i = 0; i < 300; i++) {
            lines.append("""
                    2 openat(AT_FDCWD</p>, "../usr/include/h%1$d.h", O_RDONLY|O_NOCTTY <unfinished ...>
                    1 newfstatat(AT_FDCWD</p>, "/usr/local/h%1$d.h", 0x7ffca35ef520, 0) = -1 ENOENT (No such file or directory)
                    2 <... openat resumed>) = 3</usr/include/h%1$d.h>
                    2 read(3</usr/include/h%1$d.h>, "/* Define ISO C stdio on top of "..., 31526) = 31526
                    2 close(3</usr/include/h%1$d.h>) = 0
                    """.formatted(i));
        }
        return lines.toString();
    }

    /** Returns a build of about that size: each round is a new process with a new temporary file. */
    @SuppressWarnings("JdkObsolete") // SequenceInputStream takes nothing newer.
    static InputStream build(long bytes) {
        long parts = bytes / HEADERS.length * 2;
        return new SequenceInputStream(new Enumeration<>() {
            private long part;

            @Override
            public boolean hasMoreElements() {
                return part < parts;
            }

            @Override
            public InputStream nextElement() {
                String start = """
                        1 vfork() = 2
                        2 execve("/usr/bin/cc", ["cc"], 0x1) = 0
                        2 open("/tmp/cc%06d.s", O_RDWR|O_CREAT|O_EXCL, 0600) = 4
                        """;
                return new ByteArrayInputStream(
                        part++ % 2 == 0 ? start.formatted(part).getBytes(ISO_8859_1) : HEADERS);
            }
        });
    }

    public static void main(String[] arguments) {
        Profile profile = Traces.NORMALIZER.normalize(
                Traces.suppliedEvidence(() -> build((Long.parseLong(arguments[0]) << 20) + HEADERS.length)));
        System.out.print(
                profile.behaviors().size() + " " + (profile.artifacts().get(0).size() >> 20));
    }

    @Test
    void aTraceParsesInAHeapOfAQuarterItsSize(@TempDir Path directory) throws Exception {
        parseInAnotherJvm(128, 32, directory);
    }

    @Test
    @Tag("exhaustive")
    void aGigabyteParsesInASmallHeap(@TempDir Path directory) throws Exception {
        parseInAnotherJvm(1024, 128, directory);
    }

    private static void parseInAnotherJvm(int traceMebibytes, int heapMebibytes, Path directory) throws Exception {
        Path output = directory.resolve("output");
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process process = new ProcessBuilder(
                        java,
                        "-Xmx" + heapMebibytes + "m",
                        "-cp",
                        System.getProperty("java.class.path"),
                        LargeTraceTest.class.getName(),
                        String.valueOf(traceMebibytes))
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .redirectOutput(output.toFile())
                .start();
        try {
            assertTrue(process.waitFor(10, TimeUnit.MINUTES));
            String[] behaviorsAndSize = Files.readString(output).split(" ", -1);
            assertEquals("302", behaviorsAndSize[0]);
            assertTrue(Integer.parseInt(behaviorsAndSize[1]) >= traceMebibytes, behaviorsAndSize[1]);
        } finally {
            process.destroyForcibly();
        }
    }

    @Test
    void aLineThatRepeatsAKnownBehaviorAllocatesNothing() {
        allocatedBy(20);
        long moreLines = 200L * 300 * 5;
        long moreBytes = allocatedBy(220) - allocatedBy(20);
        // Less than one object of the smallest size for each five lines; waiting for the hashing thread costs a little.
        assertTrue(moreBytes < moreLines * 16 / 5, moreBytes + " bytes for " + moreLines + " lines");
    }

    private static long allocatedBy(int rounds) {
        var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        var parts = Collections.nCopies(rounds, HEADERS).stream()
                .map(ByteArrayInputStream::new)
                .toList();
        long before = threads.getCurrentThreadAllocatedBytes();
        Traces.NORMALIZER.normalize(
                Traces.suppliedEvidence(() -> new SequenceInputStream(Collections.enumeration(parts))));
        return threads.getCurrentThreadAllocatedBytes() - before;
    }
}
