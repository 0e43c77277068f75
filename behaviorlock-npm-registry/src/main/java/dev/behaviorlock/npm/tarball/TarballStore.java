package dev.behaviorlock.npm.tarball;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.FailureReason;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.util.List;
import java.util.Objects;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.TaggedInputStream;
import org.jspecify.annotations.Nullable;

/** Verified tarballs by their SHA-512, each with its {@link TarballSummary} and, once it is needed, its directory. */
public record TarballStore(DownloadCache cache, TarballLimits limits) {
    private static final String SHA512 = "sha512";
    private static final String TARBALLS = "tarballs";

    // The numbers change whenever the same tarball would be read or laid out differently.
    private static final String CONTENTS = "contents-3";
    private static final String TREES = "trees-2";
    private static final int BUFFER = 64 * 1024;

    /** Returns what is known of a tarball without opening it, or null. */
    public @Nullable TarballSummary known(Integrity integrity) {
        for (String key : integrity.keys()) {
            TarballSummary cached = cache.read(CONTENTS, key, TarballSummary.class);
            if (cached != null) {
                return cached;
            }
        }
        return null;
    }

    /** Does the same, but reads a stored tarball again if nothing else is known of it. */
    public @Nullable TarballSummary recover(Integrity integrity, String label) {
        TarballSummary contents = known(integrity);
        return contents == null && isIntact(integrity) ? scan(file(integrity), integrity, label) : contents;
    }

    /**
     * Verifies, inspects and stores a tarball. Nothing is kept of one that is refused.
     *
     * @param expected what it must hash to; null for the user's own file
     * @throws IOException only if the input could not be read
     */
    public TarballSummary add(InputStream input, @Nullable Integrity expected, String label) throws IOException {
        MessageDigest strong = Integrity.hasher(SHA512);
        String algorithm = expected == null ? SHA512 : expected.algorithm();
        MessageDigest other = algorithm.equals(SHA512) ? null : Integrity.hasher(algorithm);
        try (DownloadCache.Draft draft = cache.draft()) {
            save(
                    new DigestInputStream(other == null ? input : new DigestInputStream(input, other), strong),
                    draft.path(),
                    label);
            Integrity integrity = Integrity.of(SHA512, strong.digest());
            Integrity actual = other == null ? integrity : Integrity.of(algorithm, other.digest());
            if (expected != null && !expected.matches(actual)) {
                throw new BehaviorLockException(
                        FailureReason.WRONG_DIGEST,
                        "the tarball of " + label + " has the wrong digest: expected "
                                + expected + ", got " + actual
                                + "; it was not used. Check the registry, any proxy before it, and the lockfile");
            }
            TarballSummary contents =
                    Objects.requireNonNullElseGet(known(integrity), () -> scan(draft.path(), integrity, label));
            if (other != null) {
                cache.write(CONTENTS, actual.key(), contents);
            }
            draft.publish(TARBALLS, integrity.key());
            return contents;
        }
    }

    /** Packs a directory and stores the result. */
    public TarballSummary pack(Path directory) throws IOException {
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
        try (InputStream input = new DigestInputStream(Files.newInputStream(file(integrity)), hasher)) {
            IOUtils.copy(input, OutputStream.nullOutputStream(), BUFFER);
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
    public @Nullable Path extracted(TarballSummary contents) {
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
    public Path extract(TarballSummary contents, String label) {
        String key = contents.integrity().key();
        try (DownloadCache.Draft draft = cache.draft()) {
            Path directory = draft.path().resolve("package");
            Extractor.extract(file(contents.integrity()), contents, directory, limits);
            Files.writeString(draft.path().resolve("sum"), Long.toString(Extractor.fingerprint(directory)));
            draft.publish(TREES, key);
            return cache.path(TREES, key).resolve("package");
        } catch (InvalidPathException e) {
            throw failure(label, new TarballException("has a file name that this system cannot hold"));
        } catch (IOException e) {
            throw failure(label, e);
        }
    }

    /** Returns the npm-shrinkwrap.json of a tarball that {@link #isIntact is intact}, or no bytes. */
    public byte[] shrinkwrap(TarballSummary contents, String label) {
        byte[] content = {};
        try (PackageFiles files = new PackageFiles(file(contents.integrity()), limits)) {
            for (TarReader.Entry file = files.next(); file != null; file = files.next()) {
                if (file.path().equals(TarballSummary.SHRINKWRAP)) {
                    if (file.size() > limits.manifestBytes()) {
                        throw new TarballException("has more than " + (limits.manifestBytes() >> 20) + " MiB in "
                                + TarballSummary.SHRINKWRAP);
                    }
                    content = files.content().readAllBytes();
                }
            }
            return content;
        } catch (IOException e) {
            throw failure(label, e);
        }
    }

    /** Returns the size of a tarball that is stored under this digest, or 0. */
    public long packedBytes(Integrity integrity) {
        return file(integrity).toFile().length();
    }

    private Path file(Integrity integrity) {
        return cache.path(TARBALLS, integrity.key());
    }

    private TarballSummary scan(Path tarball, Integrity integrity, String label) {
        try {
            TarballSummary contents = TarballSummary.scan(tarball, integrity, limits);
            cache.write(CONTENTS, integrity.key(), contents);
            return contents;
        } catch (IOException e) {
            throw failure(label, e);
        }
    }

    /** A failure to read is the caller's to retry; a failure to write is the cache's. */
    private void save(InputStream input, Path file, String label) throws IOException {
        TaggedInputStream tagged = new TaggedInputStream(input);
        try (OutputStream output = Files.newOutputStream(file)) {
            if (IOUtils.copyLarge(tagged, output, 0, limits.packedBytes() + 1, new byte[BUFFER])
                    > limits.packedBytes()) {
                throw new TarballException("is larger than " + (limits.packedBytes() >> 20) + " MiB");
            }
        } catch (IOException e) {
            tagged.throwIfCauseOf(e);
            throw failure(label, e);
        }
    }

    /** Blames the tarball for what is wrong with it, and the cache for any other failure. */
    private BehaviorLockException failure(String label, IOException cause) {
        if (!(cause instanceof TarballException)) {
            return cache.failure(cause);
        }
        return new BehaviorLockException(
                FailureReason.BAD_PACKAGE,
                "the tarball of " + label + " " + cause.getMessage()
                        + ", so it cannot be observed; if it is yours, make it again with npm pack",
                cause);
    }
}
