package dev.behaviorlock.common.files;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** A file that shows other processes that its maker is at work. The kernel ends its lock however that process ends. */
public record HeldFile(Path path, FileChannel channel) implements AutoCloseable {
    private static final String SUFFIX = ".held";

    /** Closing any descriptor of a file ends this process's lock on it, so its own files are never opened again. */
    private static final Set<Path> OWN_NAMES = ConcurrentHashMap.newKeySet();

    /** Makes one in a directory. It is locked before it has its name, so no one sees it abandoned. */
    public static HeldFile in(Path directory) throws IOException {
        Path draft = directory.resolve(UUID.randomUUID().toString());
        HeldFile held = new HeldFile(
                draft.resolveSibling(draft.getFileName() + SUFFIX),
                FileChannel.open(draft, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE));
        try {
            held.channel.tryLock();
            OWN_NAMES.add(held.path.getFileName());
            Files.move(draft, held.path, StandardCopyOption.ATOMIC_MOVE);
            return held;
        } catch (IOException e) {
            held.close();
            Files.deleteIfExists(draft);
            throw e;
        }
    }

    public static boolean isOne(Path file) {
        return file.toString().endsWith(SUFFIX) && Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS);
    }

    /** Returns whether the maker of such a file ended without closing it. In doubt it did not. */
    public static boolean isAbandoned(Path file) {
        synchronized (OWN_NAMES) {
            if (OWN_NAMES.contains(file.getFileName())) {
                return false;
            }
            try (FileChannel other = FileChannel.open(file, StandardOpenOption.READ)) {
                return other.tryLock(0, Long.MAX_VALUE, true) != null;
            } catch (IOException e) {
                return false;
            }
        }
    }

    @Override
    public void close() {
        try (channel) {
            Files.deleteIfExists(path);
        } catch (IOException e) {
            // It then counts as abandoned, which is true.
        }
        OWN_NAMES.remove(path.getFileName());
    }
}
