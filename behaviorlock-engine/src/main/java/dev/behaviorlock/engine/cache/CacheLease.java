package dev.behaviorlock.engine.cache;

import dev.behaviorlock.common.files.Directories;
import dev.behaviorlock.common.files.FileException;
import dev.behaviorlock.common.files.HeldFile;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A run's hold on a cache. An entry that was written or used since the oldest living run began is in use, and pruning
 * spares it. A lease whose process is gone tells the next run that there are temporary files to remove.
 *
 * @param held null in a cache that cannot be written, where the first write reports the cause
 */
public record CacheLease(@Nullable HeldFile held) implements AutoCloseable {
    private static final String LEASES = "runs";
    private static final String TURN = LEASES + "/lock";

    /** Removes what killed runs left, and begins a lease. */
    public static CacheLease take(Path cache) {
        try {
            Files.createDirectories(cache.resolve(LEASES));
            if (leases(cache).stream().anyMatch(lease -> HeldFile.isAbandoned(lease.path()))) {
                removeLeftovers(cache);
            }
            return new CacheLease(inTurn(cache, () -> HeldFile.in(cache.resolve(LEASES))));
        } catch (IOException | FileException e) {
            return new CacheLease(null);
        }
    }

    /** Removes the unfinished entries that no living run can own, and returns their bytes. */
    public static long removeLeftovers(Path cache) {
        List<CacheEntries.Entry> abandoned = leases(cache).stream()
                .filter(lease -> HeldFile.isAbandoned(lease.path()))
                .toList();
        long freed = 0;
        boolean spared = false;
        for (CacheEntries.Entry entry : CacheEntries.unfinished(cache)) {
            long bytes = entry.bytes();
            boolean removed = entry.removeUnlessInUse();
            freed += removed ? bytes : 0;
            spared |= !removed;
        }
        if (!spared) {
            abandoned.forEach(lease -> Directories.tryDelete(lease.path()));
        }
        return freed;
    }

    /** Marks an entry as used now. One that exists after this call stays until the caller's lease ends. */
    public static void markUsed(Path entry) {
        try {
            if (Files.exists(entry)) {
                inTurn(cacheOf(entry), () -> Files.setLastModifiedTime(entry, FileTime.from(Instant.now())));
            }
        } catch (IOException e) {
            // It is gone, which the caller finds next, or the cache is read-only and still a cache.
        }
    }

    /** Renames an entry unless a living run may be using it, and returns whether it did. */
    static boolean moveUnlessInUse(Path entry, Path aside) throws IOException {
        Path cache = cacheOf(entry);
        return inTurn(cache, () -> {
            Instant used = Instant.ofEpochMilli(Files.getLastModifiedTime(entry).toMillis());
            if (leases(cache).stream()
                    .anyMatch(lease -> !lease.time().isAfter(used) && !HeldFile.isAbandoned(lease.path()))) {
                return false;
            }
            Files.move(entry, aside, StandardCopyOption.ATOMIC_MOVE);
            return true;
        });
    }

    private static List<CacheEntries.Entry> leases(Path cache) {
        return CacheEntries.in(cache.resolve(LEASES)).stream()
                .filter(lease -> HeldFile.isOne(lease.path()))
                .toList();
    }

    private static Path cacheOf(Path entry) {
        return entry.resolve("../../..").normalize();
    }

    /** Makes one short change while no other thread or process makes one. */
    private static synchronized <T> T inTurn(Path cache, FileException.Work<T> change) throws IOException {
        FileChannel channel;
        try {
            channel = FileChannel.open(cache.resolve(TURN), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        } catch (FileSystemException e) {
            // No run has ever had a lease here, or the disk is too full for this file. Pruning must still work.
            return change.run();
        }
        try (channel) {
            try {
                channel.lock();
            } catch (IOException e) {
                // A file system without locks has no leases either.
            }
            return change.run();
        }
    }

    @Override
    public void close() {
        if (held != null) {
            held.close();
        }
    }
}
