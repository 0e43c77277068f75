package dev.behaviorlock.engine.cache;

import dev.behaviorlock.common.files.Directories;
import dev.behaviorlock.common.files.FileException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;

/** The entries of the whole cache, each a file or directory that can be removed without harming another. */
public final class CacheEntries {
    /** The directory of observations inside the cache. */
    public static final String OBSERVATIONS = "observations";

    /** The directory of everything that was downloaded, or derived from a download. */
    public static final String DOWNLOADS = "downloads";

    /** Both parts keep their entries two levels down. */
    public static final List<String> PARTS = List.of(DOWNLOADS, OBSERVATIONS);

    /** The directory of downloads in the making. */
    public static final String DRAFTS = "tmp";

    /** The file that makes an observation whole. */
    static final String COMPLETE = "complete";

    private static final int CREATE_ATTEMPTS = 10;

    /** An entry, with the time when it was written or last used. */
    public record Entry(Path path, Instant time) {
        public long bytes() {
            try (Stream<Path> files = Files.walk(path)) {
                return files.filter(file -> Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS))
                        .mapToLong(file -> file.toFile().length())
                        .sum();
            } catch (IOException | UncheckedIOException e) {
                // Another process is removing it.
                return 0;
            }
        }

        /** Removes it, for a caller that owns it or has found it damaged. */
        public void remove() {
            remove(false);
        }

        /** Removes it unless a run with a {@link CacheLease} may be using it, and returns whether it did. */
        public boolean removeUnlessInUse() {
            return remove(true);
        }

        /** Moves it out of its group first, so that no reader finds half of it. */
        private boolean remove(boolean spareInUse) {
            Path group = Objects.requireNonNull(path.getParent());
            Path aside = group.resolveSibling("removed-" + UUID.randomUUID());
            try {
                if (!spareInUse) {
                    Files.move(path, aside, StandardCopyOption.ATOMIC_MOVE);
                } else if (!CacheLease.moveUnlessInUse(path, aside)) {
                    return false;
                }
                Directories.delete(aside);
            } catch (NoSuchFileException e) {
                // Another process was first.
            } catch (IOException e) {
                throw FileException.of("remove", path, e);
            }
            if (group.endsWith(Path.of(OBSERVATIONS).resolve(group.getFileName()))) {
                removeIfEmpty(group);
            }
            return true;
        }
    }

    /** Returns the entries of one part of the cache. */
    public static List<Entry> of(Path cache, String part) {
        return in(cache.resolve(part)).stream()
                .flatMap(group -> in(group.path()).stream())
                .toList();
    }

    /** Returns the entries of both parts, newest first. */
    public static List<Entry> all(Path cache) {
        return PARTS.stream()
                .flatMap(part -> of(cache, part).stream())
                .sorted(Comparator.comparing(Entry::time).reversed())
                .toList();
    }

    /** Returns the downloads in the making and the observations that are not whole. */
    static List<Entry> unfinished(Path cache) {
        return Stream.concat(
                        in(cache.resolve(DOWNLOADS).resolve(DRAFTS)).stream(),
                        of(cache, OBSERVATIONS).stream()
                                .filter(entry -> !Files.exists(entry.path().resolve(COMPLETE))))
                .toList();
    }

    /** Makes a new entry in a group of observations. Another process removes the group whenever it has emptied it. */
    static Path create(Path group) throws IOException {
        for (int attempt = 1; ; attempt++) {
            try {
                return Files.createTempDirectory(Files.createDirectories(group), "");
            } catch (NoSuchFileException | FileAlreadyExistsException e) {
                if (attempt == CREATE_ATTEMPTS) {
                    throw e;
                }
            }
        }
    }

    /** Returns what a directory holds, newest first. A missing directory holds nothing. */
    public static List<Entry> in(Path directory) {
        try (Stream<Path> paths = Files.list(directory)) {
            return paths.map(path ->
                            new Entry(path, Instant.ofEpochMilli(path.toFile().lastModified())))
                    .sorted(Comparator.comparing(Entry::time).reversed())
                    .toList();
        } catch (NoSuchFileException | NotDirectoryException e) {
            return List.of();
        } catch (IOException e) {
            throw FileException.of("read the cache", directory, e);
        }
    }

    private static void removeIfEmpty(Path directory) {
        try {
            Files.delete(directory);
        } catch (IOException e) {
            // It has other entries.
        }
    }
}
