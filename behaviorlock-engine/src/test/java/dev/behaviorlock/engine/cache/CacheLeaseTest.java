package dev.behaviorlock.engine.cache;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CacheLeaseTest {
    @TempDir
    Path cache;

    /** A run in another process, which has begun a trace and a download and then waits. */
    public static void main(String[] arguments) throws IOException {
        Path cache = Path.of(arguments[0]);
        CacheLease lease = CacheLease.take(cache);
        try (lease) {
            Files.writeString(
                    CacheEntries.create(cache.resolve("observations/key")).resolve("trace"), "1 open(");
            Files.writeString(
                    Files.createDirectories(cache.resolve("downloads/tmp")).resolve("draft"), "half");
            System.out.println();
            System.in.read();
        }
    }

    private Path oldEntry(String name) throws IOException {
        Path entry = Files.createDirectories(cache.resolve("downloads/trees").resolve(name));
        return Files.setLastModifiedTime(entry, FileTime.fromMillis(0));
    }

    private void pruneAll() {
        CacheEntries.all(cache).forEach(CacheEntries.Entry::removeUnlessInUse);
    }

    @Test
    void pruningSparesWhatARunUsedUntilItEnds() throws IOException {
        Path used = oldEntry("used");
        Path unused = oldEntry("unused");
        CacheLease lease = CacheLease.take(cache);
        try (lease) {
            CacheLease.markUsed(used);
            pruneAll();
            assertTrue(Files.exists(used));
            assertFalse(Files.exists(unused));
        }
        pruneAll();
        assertEquals(List.of(), CacheEntries.all(cache));
    }

    @Test
    void anotherProcesssFilesStayWhileItLivesAndGoWithTheNextRunAfterItIsKilled() throws Exception {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process run = new ProcessBuilder(
                        java,
                        "-cp",
                        System.getProperty("java.class.path"),
                        getClass().getName(),
                        cache.toString())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        try {
            assertEquals('\n', run.getInputStream().read());
            assertEquals(0, CacheLease.removeLeftovers(cache));
            pruneAll();
            assertEquals(2, CacheEntries.all(cache).size());
        } finally {
            run.toHandle().destroyForcibly();
            run.waitFor();
        }
        Path whole = oldEntry("whole");
        CacheLease.take(cache).close();
        assertEquals(
                List.of(whole),
                CacheEntries.all(cache).stream().map(CacheEntries.Entry::path).toList());
        assertEquals(List.of("lock"), List.of(cache.resolve("runs").toFile().list()));
    }
}
