package dev.behaviorlock.common.files;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;

/**
 * A file that appears whole or not at all. It is written beside its target, flushed to the disk and renamed; closing
 * it before that removes it. The target's directory must exist, and a target that is a link, a directory or a special
 * file is refused. Failures are {@link FileException}s.
 */
public final class AtomicFile implements AutoCloseable {
    /** Writes a file's content. */
    @FunctionalInterface
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    /** Who may use the new file. */
    enum Access {
        OWNER_ONLY,
        BY_UMASK,
        /** The target's mode, owner and access control list, as far as this user may set them. */
        AS_BEFORE
    }

    private static final int MAX_STEM = 48;

    /** A temporary file that nothing was written to for this long belongs to a run that was killed. */
    private static final Duration ABANDONED = Duration.ofHours(1);

    private final Path target;
    private final Path temporary;
    private final FileChannel channel;
    private volatile boolean flushed;

    AtomicFile(Path target, Access access) {
        this.target = target;
        requireReplaceable(target);
        this.temporary = target.resolveSibling(hiddenPrefix(target)
                + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".tmp");
        try {
            if (access == Access.AS_BEFORE) {
                Files.copy(target, temporary, StandardCopyOption.COPY_ATTRIBUTES);
            }
            OpenOption start =
                    access == Access.AS_BEFORE ? StandardOpenOption.TRUNCATE_EXISTING : StandardOpenOption.CREATE_NEW;
            this.channel = FileChannel.open(
                    temporary, Set.of(start, StandardOpenOption.WRITE), mode(target, access == Access.OWNER_ONLY));
        } catch (IOException e) {
            throw FileException.of("write", target, e);
        }
    }

    /** Writes a file of mode 0600. */
    public static void writePrivate(Path target, byte[] content) {
        writePrivate(target, out -> out.write(content));
    }

    /** Streams a file of mode 0600. The stream is not buffered. */
    public static void writePrivate(Path target, Content content) {
        write(target, Access.OWNER_ONLY, content);
    }

    /** Writes a file with the mode that the umask gives, for one that is meant to be committed or published. */
    public static void writeShared(Path target, byte[] content) {
        write(target, Access.BY_UMASK, out -> out.write(content));
    }

    private static void write(Path target, Access access, Content content) {
        try (AtomicFile file = new AtomicFile(target, access)) {
            file.fill(content);
            file.commit();
        }
        removeLeftovers(target, Instant.now().minus(ABANDONED));
    }

    /** Removes the temporary files of a target that were last written before some time. */
    static void removeLeftovers(Path target, Instant before) {
        Pattern name = Pattern.compile(Pattern.quote(hiddenPrefix(target)) + "\\p{XDigit}+\\.tmp");
        try (DirectoryStream<Path> files = Files.newDirectoryStream(target.resolveSibling("."))) {
            for (Path file : files) {
                if (name.matcher(String.valueOf(file.getFileName())).matches()
                        && Files.getLastModifiedTime(file).toInstant().isBefore(before)) {
                    Files.delete(file);
                }
            }
        } catch (IOException | DirectoryIteratorException e) {
            // They do no harm, and the next writer tries again.
        }
    }

    /** Starts a file of mode 0600, for a caller that decides later whether it is kept. */
    public static AtomicFile begin(Path target) {
        return new AtomicFile(target, Access.OWNER_ONLY);
    }

    /** Appends content. */
    public void fill(Content content) {
        try {
            content.writeTo(Channels.newOutputStream(channel));
        } catch (IOException e) {
            throw FileException.of("write", target, e);
        }
    }

    /** Returns where the content can be read until it is committed. */
    public Path temporary() {
        return temporary;
    }

    /** Ends the content and waits until it is on the disk. Committing does this too. */
    public void flush() {
        if (flushed) {
            return;
        }
        try {
            channel.force(false);
            channel.close();
            flushed = true;
        } catch (IOException e) {
            throw FileException.of("write", target, e);
        }
    }

    /** Puts the file in its target's place. */
    public void commit() {
        commitAs(target);
    }

    /** Puts the file in place, unless anything has its name. */
    public void commitNew() {
        flush();
        FileException.attempt("write", target, () -> Files.move(temporary, target));
    }

    /** Puts the file under another name in its target's directory. */
    public void commitAs(Path name) {
        flush();
        FileException.attempt("write", target, () -> Files.move(temporary, name, StandardCopyOption.ATOMIC_MOVE));
    }

    @Override
    public void close() {
        try {
            channel.close();
            Files.deleteIfExists(temporary);
        } catch (IOException e) {
            throw FileException.of("remove", temporary, e);
        }
    }

    /** Returns how the names of a target's working files begin. It is short whatever the target's length. */
    public static String hiddenPrefix(Path target) {
        String name = String.valueOf(target.getFileName());
        int end = name.offsetByCodePoints(0, Math.min(MAX_STEM, name.codePointCount(0, name.length())));
        return "." + name.substring(0, end) + "." + Integer.toHexString(name.hashCode()) + ".";
    }

    /** Returns the attributes that create a file for its owner alone, where the file system has such modes. */
    static FileAttribute<?>[] mode(Path file, boolean ownerOnly) {
        return ownerOnly && file.getFileSystem().supportedFileAttributeViews().contains("posix")
                ? new FileAttribute<?>[] {
                    PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------"))
                }
                : new FileAttribute<?>[0];
    }

    /** Throws unless the target is a regular file, or could be created. It lets a caller fail before long work. */
    public static void requireReplaceable(Path target) {
        try {
            BasicFileAttributes old =
                    Files.readAttributes(target, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
            if (!old.isRegularFile()) {
                throw new FileException(
                        "cannot write " + target + ": it is " + RegularFiles.kind(old) + "; name a regular file", null);
            }
        } catch (NoSuchFileException e) {
            Path directory = target.toAbsolutePath().getParent();
            if (directory == null || !Files.isDirectory(directory)) {
                throw new FileException(
                        "cannot write " + target + ": its directory does not exist; create it first", e);
            }
        } catch (IOException e) {
            throw FileException.of("write", target, e);
        }
    }
}
