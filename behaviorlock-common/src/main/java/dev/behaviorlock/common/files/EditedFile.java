package dev.behaviorlock.common.files;

import dev.behaviorlock.common.files.AtomicFile.Access;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * Changes a text file that people maintain too. An edit locks the file, reads it again and only then writes, so that
 * nothing is lost of what another command or an editor wrote in the meantime. The file keeps its mode, its owner and
 * its byte order mark; where it could not, it is left as it is and a {@link FileException} says why.
 */
public record EditedFile(Path file, int maxBytes) {
    private static final String BYTE_ORDER_MARK = "\uFEFF";

    /** Returns the file's text, if it exists. A link is refused. */
    public Optional<String> read() {
        return bytes().map(TextFiles::decode);
    }

    private Optional<byte[]> bytes() {
        return Files.exists(file, LinkOption.NOFOLLOW_LINKS)
                ? Optional.of(RegularFiles.read(file, maxBytes, LinkOption.NOFOLLOW_LINKS))
                : Optional.empty();
    }

    /** Throws if the file is read-only or has bytes that an edit would lose. It lets a caller fail before long work. */
    public void requireEditable() {
        bytes().ifPresent(this::requireEditable);
    }

    private void requireEditable(byte[] content) {
        if (!Arrays.equals(content, encodeLike(content, TextFiles.decode(content)))) {
            throw refusal("it is not in UTF-8, so an edit would change other bytes too. Save it as UTF-8");
        }
        if (!Files.isWritable(file)) {
            throw refusal("it is read-only. Make it writable");
        }
    }

    private static byte[] encodeLike(byte[] original, String text) {
        return ((TextFiles.hasByteOrderMark(original) ? BYTE_ORDER_MARK : "") + text).getBytes(StandardCharsets.UTF_8);
    }

    /**
     * Replaces the text, and returns whether that changed it.
     *
     * @param change is given the present text, or nothing if there is no file. Other commands wait while it runs
     */
    @SuppressWarnings("try") // The lock only has to be held.
    public boolean edit(Function<Optional<String>, String> change) {
        try (WriteLock lock = WriteLock.acquire(file)) {
            AtomicFile.removeLeftovers(file, Instant.MAX);
            Optional<byte[]> before = bytes();
            Optional<String> present = before.map(TextFiles::decode);
            String text = change.apply(present);
            if (text.equals(present.orElse(""))) {
                return false;
            }
            before.ifPresent(this::requireEditable);
            try (AtomicFile draft = new AtomicFile(file, before.isPresent() ? Access.AS_BEFORE : Access.BY_UMASK)) {
                draft.fill(out -> out.write(encodeLike(before.orElse(new byte[0]), text)));
                draft.flush();
                // Editors and package managers do not take our lock.
                if (!Arrays.equals(before.orElse(null), bytes().orElse(null))) {
                    throw refusal("another program wrote it at the same moment. Run the command again");
                }
                if (before.isPresent() && !ownership(file).equals(ownership(draft.temporary()))) {
                    throw refusal("it would lose its owner or its group. Run the command as its owner");
                }
                draft.commit();
            }
            return true;
        }
    }

    /** Writes a file unless anything has its name, and returns whether it did. */
    @SuppressWarnings("try") // The lock only has to be held.
    public static boolean create(Path file, String text) {
        try (WriteLock lock = WriteLock.acquire(file)) {
            AtomicFile.removeLeftovers(file, Instant.MAX);
            boolean absent = !Files.exists(file, LinkOption.NOFOLLOW_LINKS);
            if (absent) {
                AtomicFile.writeShared(file, text.getBytes(StandardCharsets.UTF_8));
            }
            return absent;
        }
    }

    private static Map<String, Object> ownership(Path file) {
        return FileException.attempt(
                "read",
                file,
                () -> file.getFileSystem().supportedFileAttributeViews().contains("posix")
                        ? Files.readAttributes(file, "posix:owner,group,permissions")
                        : Map.of());
    }

    private FileException refusal(String cause) {
        return new FileException(file + " was not changed, because " + cause + ".", null);
    }

    /** Returns the line end for a line that is added to a text. */
    public static String lineEnd(String text) {
        return text.contains("\r\n") ? "\r\n" : text.contains("\r") ? "\r" : "\n";
    }
}
