package dev.behaviorlock.npm.tarball;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.FailureReason;
import dev.behaviorlock.common.files.Directories;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.common.json.JsonException;
import dev.behaviorlock.common.json.JsonValue;
import dev.behaviorlock.engine.cache.CacheEntries;
import dev.behaviorlock.engine.cache.CacheLease;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * The directory that holds everything downloaded or derived from a download. An entry is made under {@code tmp} and
 * renamed into place, so processes need no lock and a crash leaves no half of one.
 */
public record DownloadCache(Path root) {
    public DownloadCache {
        root = root.toAbsolutePath();
    }

    /** Returns where an entry is or would be. */
    public Path path(String kind, String key) {
        return root.resolve(kind).resolve(key);
    }

    /** Returns the same path, for a caller that is about to open it. If it exists now, pruning will leave it to this run. */
    public Path use(String kind, String key) {
        Path entry = path(kind, key);
        CacheLease.markUsed(entry);
        return entry;
    }

    /** Returns an entry's fields, or null when it is absent or damaged. A damaged one is replaced by the next write. */
    public @Nullable Map<String, Object> read(String kind, String key) {
        JsonValue json = read(kind, key, JsonValue.class);
        return json == null ? null : json.asUntypedMap();
    }

    /** Does the same for an entry that was written from a record. */
    public <T> @Nullable T read(String kind, String key, Class<T> type) {
        try {
            byte[] stored = Files.readAllBytes(path(kind, key));
            if (stored.length < Integer.BYTES) {
                return null;
            }
            byte[] json = Arrays.copyOfRange(stored, Integer.BYTES, stored.length);
            return ByteBuffer.wrap(stored).getInt() == checksum(key, json)
                    ? Json.readLastKeyWins(json, key).to(type)
                    : null;
        } catch (IOException | JsonException e) {
            return null;
        }
    }

    /** Stores a map or a record under a checksum of its key and content. */
    public void write(String kind, String key, Object record) {
        byte[] json = Json.writeLine(record);
        byte[] stored = ByteBuffer.allocate(Integer.BYTES + json.length)
                .putInt(checksum(key, json))
                .put(json)
                .array();
        try (Draft draft = draft()) {
            Files.write(draft.path(), stored, StandardOpenOption.CREATE_NEW);
            draft.publish(kind, key);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Returns an unused path for a file or directory that is removed unless it is published. */
    public Draft draft() {
        prepare();
        ThreadLocalRandom random = ThreadLocalRandom.current();
        String name = Long.toHexString(random.nextLong()) + Long.toHexString(random.nextLong());
        return new Draft(this, path(CacheEntries.DRAFTS, name));
    }

    /** Removes an entry in one step, if it is still there. */
    public void discard(String kind, String key) {
        try (Draft away = draft()) {
            Files.move(path(kind, key), away.path(), StandardCopyOption.ATOMIC_MOVE);
        } catch (NoSuchFileException e) {
            // Another process noticed the damage first.
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Returns whether the disk has no room to speak of, which tells a failure to write from one to read. */
    public boolean isFull() {
        return root.toFile().getUsableSpace() < 64 << 10;
    }

    /** Returns the error for a failure to write here. */
    public BehaviorLockException failure(IOException cause) {
        String reason = cause instanceof FileSystemException file && file.getReason() == null
                ? cause.getClass().getSimpleName() + " for " + file.getFile()
                : cause.getMessage();
        return new BehaviorLockException(
                FailureReason.HOST_FAILURE,
                "cannot write to the cache " + root + " (" + reason
                        + "); free some space, correct its permissions, or set XDG_CACHE_HOME",
                cause);
    }

    private synchronized void prepare() {
        Path drafts = root.resolve(CacheEntries.DRAFTS);
        if (Files.isDirectory(drafts)) {
            return;
        }
        try {
            if (!Files.isDirectory(root)) {
                Files.createDirectories(root);
                if (root.getFileSystem().supportedFileAttributeViews().contains("posix")) {
                    // Private packages end up here.
                    Files.setPosixFilePermissions(root, PosixFilePermissions.fromString("rwx------"));
                }
            }
            Files.createDirectories(drafts);

        } catch (IOException e) {
            throw failure(e);
        }
    }

    private static int checksum(String key, byte[] json) {
        CRC32 crc = new CRC32();
        crc.update(key.getBytes(StandardCharsets.UTF_8));
        crc.update(json);
        return (int) crc.getValue();
    }

    /** A file or directory in the making. */
    public record Draft(DownloadCache cache, Path path) implements AutoCloseable {

        /** Renames it into place. A file replaces an earlier one; a directory gives way to one. */
        public void publish(String kind, String key) {
            Path target = cache.use(kind, key);
            try {
                Path directory = cache.root.resolve(kind);
                if (!Files.isDirectory(directory)) {
                    Files.createDirectories(directory);
                }
                Files.move(path, target, StandardCopyOption.ATOMIC_MOVE);
            } catch (IOException e) {
                if (!Files.isDirectory(path) || !Files.isDirectory(target)) {
                    throw cache.failure(e);
                }
            }
        }

        @Override
        public void close() {
            Directories.tryDelete(path);
        }
    }
}
