package dev.behaviorlock.common.files;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

class EditedFileTest {
    private static final int EDITS = 20;

    @TempDir
    Path directory;

    private static boolean append(Path file, String text) {
        return new EditedFile(file, 1 << 20).edit(present -> present.orElse("") + text);
    }

    private List<Path> files() throws IOException {
        try (Stream<Path> files = Files.list(directory)) {
            return files.sorted().toList();
        }
    }

    /** Another process, which edits the same file. */
    static final class OtherWriter {
        public static void main(String[] arguments) {
            System.out.println("started");
            IntStream.range(0, EDITS).forEach(i -> append(Path.of(arguments[0]), "p"));
        }
    }

    @Test
    void editsOfSeveralThreadsAndProcessesAllStay() throws Exception {
        Path file = directory.resolve("a");
        String classes =
                System.getProperty("java.class.path") + File.pathSeparator + System.getProperty("jdk.module.path", "")
                        + File.pathSeparator + "target/classes" + File.pathSeparator + "target/test-classes";
        Process other = new ProcessBuilder(
                        System.getProperty("java.home") + "/bin/java",
                        "-cp",
                        classes,
                        OtherWriter.class.getName(),
                        file.toString())
                .redirectErrorStream(true)
                .start();
        assertEquals("started", other.inputReader().readLine());
        List<Thread> threads = Stream.generate(() ->
                        new Thread(() -> IntStream.range(0, EDITS).forEach(i -> append(file, "t"))))
                .limit(3)
                .toList();
        threads.forEach(Thread::start);
        for (Thread thread : threads) {
            thread.join();
        }

        assertEquals(0, other.waitFor());
        assertEquals(4 * EDITS, Files.size(file));
        assertEquals(List.of(file), files());
    }

    @Test
    void theModeAndTheByteOrderMarkStay() throws IOException {
        Path file = Files.writeString(directory.resolve("a"), "\uFEFF\u00e9\r\n");
        for (String mode : List.of("rw-------", "rwxrw-rw-")) {
            Files.setPosixFilePermissions(file, PosixFilePermissions.fromString(mode));
            assertTrue(append(file, "x"));
            assertEquals(mode, PosixFilePermissions.toString(Files.getPosixFilePermissions(file)));
        }
        assertEquals("\uFEFF\u00e9\r\nxx", Files.readString(file));
    }

    @Test
    void anotherUsersFileStaysTheirs() throws IOException {
        Path file = Files.writeString(directory.resolve("a"), "a");
        try {
            Files.setAttribute(file, "unix:uid", 4242);
            Files.setAttribute(file, "unix:gid", 4343);
        } catch (FileSystemException e) {
            assumeTrue(false, "only root can give a file away");
        }
        append(file, "b");
        assertEquals(Map.of("uid", 4242, "gid", 4343), Files.readAttributes(file, "unix:uid,gid"));
    }

    @Test
    void bytesThatWouldBeLostAreARefusalUnlessNothingChanges() throws IOException {
        for (Charset charset : List.of(StandardCharsets.ISO_8859_1, StandardCharsets.UTF_16)) {
            byte[] content = "# caf\u00e9\n".getBytes(charset);
            Path file = Files.write(directory.resolve("a"), content);
            assertFalse(append(file, ""));
            refused("not in UTF-8", () -> append(file, "x"));
            refused("not in UTF-8", new EditedFile(file, 100)::requireEditable);
            assertArrayEquals(content, Files.readAllBytes(file));
            assertEquals(List.of(file), files());
        }
    }

    @Test
    void whatAnEditorWritesDuringAnEditStays() throws IOException {
        Path file = Files.writeString(directory.resolve("a"), "old");
        refused(
                "another program wrote it",
                () -> new EditedFile(file, 100).edit(present -> {
                    assertDoesNotThrow(() -> Files.writeString(file, "theirs"));
                    return "ours";
                }));
        assertEquals("theirs", Files.readString(file));
        assertEquals(List.of(file), files());
    }

    @Test
    void aLinkIsNotFollowed() throws IOException {
        Path real = Files.writeString(directory.resolve("real"), "a");
        refused("symbolic link", () -> append(Files.createSymbolicLink(directory.resolve("link"), real), "b"));
        assertEquals("a", Files.readString(real));
    }

    @Test
    void theNextEditRemovesWhatAKilledOneLeft() throws IOException {
        Path file = Files.writeString(directory.resolve("a"), "a");
        Files.createFile(directory.resolve(AtomicFile.hiddenPrefix(file) + "lock"));
        Files.createFile(directory.resolve(AtomicFile.hiddenPrefix(file) + "12ab.tmp"));
        Path foreign = Files.createFile(directory.resolve(".a.tmp"));

        assertFalse(append(file, ""));
        assertEquals(List.of(foreign, file), files());
    }

    @Test
    void aWriterWithoutTheLockRemovesOnlyOldLeftovers() throws IOException {
        Path file = directory.resolve("a");
        Path inUse = Files.createFile(directory.resolve(AtomicFile.hiddenPrefix(file) + "1.tmp"));
        Path old = Files.createFile(directory.resolve(AtomicFile.hiddenPrefix(file) + "2.tmp"));
        Files.setLastModifiedTime(old, FileTime.fromMillis(0));

        AtomicFile.writeShared(file, new byte[1]);
        assertEquals(List.of(inUse, file), files());
    }

    private static void refused(String cause, Executable action) {
        String message = assertThrows(FileException.class, action).getMessage();
        assertTrue(message.contains(cause), message);
    }
}
