package dev.behaviorlock.common.files;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.behaviorlock.api.CancelledException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Lets one thread of one process at a time write a file. It is a hidden file beside that one, which the holder
 * removes. The system releases the lock when the holder is killed, and the next holder then removes the file.
 *
 * @param inherited whether the file was there already, as it is after a writer was killed
 */
public record WriteLock(Path file, FileChannel channel, boolean inherited) implements AutoCloseable {
    private static final long RETRY_MILLIS = 10;

    /** A process loses its lock when any of its threads closes that file, so only one thread at a time may even open it. */
    private static final Set<Path> IN_USE = ConcurrentHashMap.newKeySet();

    /** Waits until no one else is writing the target. */
    public static WriteLock acquire(Path target) {
        try {
            Path file = target.resolveSibling(".").toRealPath().resolve(AtomicFile.hiddenPrefix(target) + "lock");
            while (!IN_USE.add(file)) {
                Thread.sleep(RETRY_MILLIS);
            }
            WriteLock lock = null;
            try {
                while (lock == null) {
                    lock = attempt(file);
                }
                return lock;
            } finally {
                if (lock == null) {
                    IN_USE.remove(file);
                }
            }
        } catch (IOException e) {
            throw FileException.of("write", target, e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancelledException("interrupted while waiting for another writer of " + target, e);
        }
    }

    /** A holder removes the file when it is done, so a lock counts only if its file is still the one at the path. */
    private static @Nullable WriteLock attempt(Path file) throws IOException, InterruptedException {
        boolean inherited = false;
        try {
            Files.createFile(file, AtomicFile.mode(file, true));
        } catch (FileAlreadyExistsException e) {
            inherited = true;
        }
        FileChannel channel = null;
        WriteLock lock = null;
        try {
            String before = identity(file);
            channel = FileChannel.open(file, StandardOpenOption.WRITE, NOFOLLOW_LINKS);
            while (!tryLock(channel)) {
                Thread.sleep(RETRY_MILLIS);
            }
            lock = before.equals(identity(file)) ? new WriteLock(file, channel, inherited) : null;
            return lock;
        } catch (NoSuchFileException e) {
            return null;
        } finally {
            if (lock == null && channel != null) {
                channel.close();
            }
        }
    }

    private static boolean tryLock(FileChannel channel) throws IOException {
        try {
            return channel.tryLock() != null;
        } catch (OverlappingFileLockException heldByAnotherThread) {
            return false;
        }
    }

    private static String identity(Path file) throws IOException {
        BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class, NOFOLLOW_LINKS);
        if (!attributes.isRegularFile()) {
            throw new IOException(file + " is in the way; remove it");
        }
        return attributes.fileKey() + " " + attributes.lastModifiedTime().toMillis();
    }

    @Override
    public void close() {
        try (channel) {
            Files.deleteIfExists(file);
        } catch (IOException e) {
            throw FileException.of("remove", file, e);
        } finally {
            IN_USE.remove(file);
        }
    }
}
