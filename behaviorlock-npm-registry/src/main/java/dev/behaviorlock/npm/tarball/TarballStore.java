package dev.behaviorlock.npm.tarball;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.FailureReason;
import dev.behaviorlock.npm.store.DownloadCache;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Verified tarballs by their SHA-512, each with its {@link Contents} and, once it is needed, its directory. */
public final class TarballStore {
    private static final String SHA512 = "sha512";
    private static final String TARBALLS = "tarballs";

    // The numbers change whenever the same tarball would be read or laid out differently.
    private static final String CONTENTS = "contents-3";
    private static final String TREES = "trees-2";
    private static final int BUFFER = 64 * 1024;

    private final DownloadCache cache;
    private final TarballLimits limits;

    public TarballStore(DownloadCache cache, TarballLimits limits) {
        this.cache = cache;
        this.limits = limits;
    }

    /** Returns what is known of a tarball without opening it, or null. */
    public @Nullable Contents known(Integrity integrity) {
        for (String key : integrity.keys()) {
            Contents.Cached cached = cache.read(CONTENTS, key, Contents.Cached.class);
            if (cached != null) {
                return cached.contents();
            }
        }
        return null;
    }

    /** Reads a stored tarball again, or returns null when it is absent or damaged. */
    public @Nullable Contents recover(Integrity integrity, String label) {
        if (!isIntact(integrity)) {
            return null;
        }
        Contents contents = scan(file(integrity), integrity, label);
        cache.write(CONTENTS, integrity.key(), contents.cached());
        return contents;
    }

    /**
     * Verifies, inspects and stores a tarball. Nothing is kept of one that is refused.
     *
     * @param expected what it must hash to; null for the user's own file
     * @throws IOException only if the input could not be read
     */
    public Contents add(InputStream input, @Nullable Integrity expected, String label) throws IOException {
        MessageDigest strong = Integrity.hasher(SHA512);
        String algorithm = expected == null ? SHA512 : expected.algorithm();
        MessageDigest other = algorithm.equals(SHA512) ? null : Integrity.hasher(algorithm);
        try (DownloadCache.Draft draft = cache.draft()) {
            save(input, draft.path(), other == null ? List.of(strong) : List.of(strong, other), label);
            Integrity integrity = Integrity.of(SHA512, strong.digest());
            Integrity actual = other == null ? integrity : Integrity.of(algorithm, other.digest());
            if (expected != null && !expected.matches(actual)) {
                throw new BehaviorLockException(
                        FailureReason.WRONG_DIGEST,
                        "the tarball of " + label + " has the wrong digest: expected "
                                + expected + ", got " + actual
                                + "; it was not used. Check the registry, any proxy before it, and the lockfile");
            }
            Contents contents = known(integrity);
            if (contents == null) {
                contents = scan(draft.path(), integrity, label);
                cache.write(CONTENTS, integrity.key(), contents.cached());
            }
            if (other != null) {
                cache.write(CONTENTS, actual.key(), contents.cached());
            }
            try {
                draft.publish(TARBALLS, integrity.key());
            } catch (IOException e) {
                throw cache.failure(e);
            }
            return contents;
        }
    }

    /** Packs a directory and stores the result. */
    public Contents pack(Path directory) throws IOException {
        List<String> files = PackList.of(directory, limits);
        try (DownloadCache.Draft draft = cache.draft()) {
            try {
                TarWriter.write(directory, files, draft.path(), limits);
            } catch (IOException e) {
                if (cache.isFull()) {
                    throw cache.failure(e);
                }
                throw e;
            }
            try (InputStream input = Files.newInputStream(draft.path())) {
                return add(input, null, directory.toString());
            }
        }
    }

    /** Whether the tarball is stored and still has its digest. A damaged one is discarded. */
    public boolean isIntact(Integrity integrity) {
        if (!Files.exists(cache.use(TARBALLS, integrity.key()))) {
            return false;
        }
        MessageDigest hasher = Integrity.hasher(SHA512);
        try (InputStream input = Files.newInputStream(file(integrity))) {
            byte[] buffer = new byte[BUFFER];
            for (int n = input.read(buffer); n >= 0; n = input.read(buffer)) {
                hasher.update(buffer, 0, n);
            }
            if (integrity.key().equals(Integrity.of(SHA512, hasher.digest()).key())) {
                return true;
            }
        } catch (IOException e) {
            // What cannot be read is damaged.
        }
        cache.discard(TARBALLS, integrity.key());
        return false;
    }

    /** Returns the package's directory if it was extracted and is unchanged, or null. A changed one is discarded. */
    public @Nullable Path extracted(Contents contents) {
        String key = contents.integrity().key();
        Path entry = cache.use(TREES, key);
        if (!Files.exists(entry)) {
            return null;
        }
        try {
            Path directory = entry.resolve("package");
            if (Files.readString(entry.resolve("sum")).equals(Long.toString(Extractor.fingerprint(directory)))) {
                return directory;
            }
        } catch (IOException e) {
            // What cannot be read is damaged.
        }
        cache.discard(TREES, key);
        return null;
    }

    /** Extracts a tarball that {@link #isIntact is intact}. */
    public Path extract(Contents contents, String label) {
        String key = contents.integrity().key();
        try (DownloadCache.Draft draft = cache.draft()) {
            Path directory = draft.path().resolve("package");
            Extractor.extract(file(contents.integrity()), contents, directory, limits);
            Files.writeString(draft.path().resolve("sum"), Long.toString(Extractor.fingerprint(directory)));
            draft.publish(TREES, key);
            return cache.path(TREES, key).resolve("package");
        } catch (TarballException e) {
            throw refusal(label, e);
        } catch (InvalidPathException e) {
            throw refusal(label, new TarballException("has a file name that this system cannot hold"));
        } catch (IOException e) {
            throw cache.failure(e);
        }
    }

    /** Returns the npm-shrinkwrap.json of a tarball that {@link #isIntact is intact}, or no bytes. */
    public byte[] shrinkwrap(Contents contents, String label) {
        ByteArrayOutputStream content = new ByteArrayOutputStream();
        try (PackageFiles files = new PackageFiles(file(contents.integrity()), limits)) {
            for (TarReader.Entry file = files.next(); file != null; file = files.next()) {
                if (file.path().equals(Contents.SHRINKWRAP)) {
                    if (file.size() > limits.manifestBytes()) {
                        throw new TarballException(
                                "has more than " + (limits.manifestBytes() >> 20) + " MiB in " + Contents.SHRINKWRAP);
                    }
                    content.reset();
                    files.copyTo(content);
                }
            }
            return content.toByteArray();
        } catch (TarballException e) {
            throw refusal(label, e);
        } catch (IOException e) {
            throw cache.failure(e);
        }
    }

    /** Returns the size of a tarball that is stored under this digest, or 0. */
    public long packedBytes(Integrity integrity) {
        return file(integrity).toFile().length();
    }

    private Path file(Integrity integrity) {
        return cache.path(TARBALLS, integrity.key());
    }

    private Contents scan(Path tarball, Integrity integrity, String label) {
        try {
            return Contents.scan(tarball, integrity, limits);
        } catch (TarballException e) {
            throw refusal(label, e);
        } catch (IOException e) {
            throw cache.failure(e);
        }
    }

    /** A failure to read is the caller's to retry; a failure to write is the cache's. */
    private void save(InputStream input, Path file, List<MessageDigest> hashers, String label) throws IOException {
        boolean reading = false;
        try (OutputStream output = Files.newOutputStream(file)) {
            byte[] buffer = new byte[BUFFER];
            long size = 0;
            while (true) {
                reading = true;
                int n = input.readNBytes(buffer, 0, buffer.length);
                reading = false;
                if (n == 0) {
                    return;
                }
                size += n;
                if (size > limits.packedBytes()) {
                    throw refusal(
                            label, new TarballException("is larger than " + (limits.packedBytes() >> 20) + " MiB"));
                }
                for (MessageDigest hasher : hashers) {
                    hasher.update(buffer, 0, n);
                }
                output.write(buffer, 0, n);
            }
        } catch (IOException e) {
            if (reading) {
                throw e;
            }
            throw cache.failure(e);
        }
    }

    private static BehaviorLockException refusal(String label, TarballException cause) {
        return new BehaviorLockException(
                FailureReason.BAD_PACKAGE,
                "the tarball of " + label + " " + cause.getMessage()
                        + ", so it cannot be observed; if it is yours, make it again with npm pack",
                cause);
    }
}
