package dev.behaviorlock.npm.tarball;

import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Lists the entries of a tar archive as npm does. Wherever two readers disagree about an odd header, a package
 * could show one script to us and another to npm, so Commons Compress gets only the headers that {@link TarHeader} and
 * {@link TarExtensions} let through.
 */
final class TarReader implements Closeable {
    private static final int BUFFER = 64 * 1024;
    private static final int MAX_IRREGULARITIES = 16;
    private static final byte[] GZIP = {0x1f, (byte) 0x8b};
    private static final byte[] ZSTANDARD = {0x28, (byte) 0xb5, 0x2f, (byte) 0xfd};

    /**
     * Anything but a directory, by the path that the archive gives.
     *
     * @param type its type flag
     * @param target what a link points to, as far as its header holds it
     */
    record Entry(String path, char type, String target, long size, boolean executable) {
        /** Whether npm takes it for a regular file. */
        boolean isFile() {
            return type == '0' || type == '7';
        }

        boolean isLink() {
            return type == '1' || type == '2';
        }
    }

    private final Archive archive;
    private final TarballLimits limits;

    private TarExtensions extensions = new TarExtensions();
    private long bytes;
    private int headers;
    private boolean sawEntry;
    private final SortedMap<String, String> irregularities = new TreeMap<>();
    private boolean passedOverBlock;
    private boolean prefixForOthers;

    TarReader(Path file, TarballLimits limits) throws IOException {
        this.limits = limits;
        InputStream raw = new BufferedInputStream(Files.newInputStream(file), BUFFER);
        try {
            // npm unpacks this on a recent Node, and one file can be both that and a plain archive.
            if (startsWith(raw, ZSTANDARD)) {
                throw TarballException.notAnArchive();
            }
            archive = new Archive(
                    startsWith(raw, GZIP) ? new BufferedInputStream(new GZIPInputStream(raw, BUFFER), BUFFER) : raw);
        } catch (IOException e) {
            raw.close();
            throw e instanceof ZipException || e instanceof EOFException ? TarballException.damaged(e) : e;
        }
    }

    /** Moves to the next entry that is no directory, or returns null at the end. */
    @Nullable
    Entry next() throws IOException {
        for (TarArchiveEntry entry = nextEntry(); entry != null; entry = nextEntry()) {
            String path = extensions.pathOf(entry);
            if (passedOverBlock) {
                irregular(path, "it follows an empty or invalid header, at which pnpm stops");
            } else if (extensions.namesAmbiguously() || (prefixForOthers && !extensions.hasPath())) {
                irregular(path, "its headers give it different names in npm, pnpm and Yarn");
            }
            passedOverBlock = false;
            boolean linkTarget = extensions.hasLinkTarget();
            extensions = new TarExtensions();
            // The library decides by this name whether data follows, and has seen only the short one.
            entry.setName(path);
            char type = TarHeader.type(entry.getLinkFlag());
            boolean directory = type == '5' || (type == '0' && path.endsWith("/"));
            if (directory != entry.isDirectory() && entry.getSize() > 0) {
                throw TarballException.ambiguous();
            }
            if (!directory) {
                count(entry.getSize());
                boolean executable = (Math.max(0, entry.getMode()) & 0111) != 0;
                return new Entry(path, type, linkTarget ? "" : entry.getLinkName(), entry.getSize(), executable);
            }
        }
        if (!sawEntry) {
            throw TarballException.notAnArchive();
        }
        return null;
    }

    /**
     * Returns, by entry, what in the archive's structure other package managers read differently. Call it at the end of
     * the entries, since it reads what lies beyond.
     */
    SortedMap<String, String> irregularities() throws TarballException {
        archive.readBeyondEnd();
        return irregularities;
    }

    private void irregular(String entry, String how) {
        if (irregularities.size() < MAX_IRREGULARITIES) {
            irregularities.putIfAbsent(entry, how);
        }
    }

    /** Returns what is left of the current file. A failure to read it is a {@link TarballException}. */
    InputStream content() {
        return new ProxyInputStream(archive) {
            @Override
            protected void handleIOException(IOException e) throws TarballException {
                throw TarballException.damaged(e);
            }
        };
    }

    @Override
    public void close() throws IOException {
        archive.close();
    }

    private @Nullable TarArchiveEntry nextEntry() throws TarballException {
        try {
            return archive.getNextEntry();
        } catch (IOException e) {
            throw e instanceof TarballException refusal ? refusal : TarballException.damaged(e);
        }
    }

    private void count(long size) throws TarballException {
        if (size > limits.unpackedBytes() - bytes) {
            throw new TarballException("unpacks to more than " + (limits.unpackedBytes() >> 20) + " MiB");
        }
        bytes += size;
    }

    private static boolean startsWith(InputStream input, byte[] magic) throws IOException {
        input.mark(magic.length);
        byte[] start = input.readNBytes(magic.length);
        input.reset();
        return Arrays.equals(start, magic);
    }

    /** Names are read byte for byte, because the library and Node put different characters for malformed UTF-8. */
    private final class Archive extends TarArchiveInputStream {
        Archive(InputStream input) {
            super(input, TarHeader.BYTES, TarHeader.BYTES, StandardCharsets.ISO_8859_1.name(), true);
        }

        /** Like npm, this passes over one empty block and any invalid header, and reads what follows as a header. */
        @Override
        protected byte @Nullable [] readRecord() throws IOException {
            int emptyBlocks = 0;
            for (byte[] block = super.readRecord(); block != null; block = super.readRecord()) {
                emptyBlocks = isEOFRecord(block) ? emptyBlocks + 1 : 0;
                if (emptyBlocks == 2) {
                    break;
                }
                if (++headers > limits.entries()) {
                    throw new TarballException("has more than " + limits.entries() + " entries");
                }
                TarHeader header = new TarHeader(block);
                if (emptyBlocks == 0 && header.isValid(sawEntry)) {
                    sawEntry = true;
                    prefixForOthers = header.hasPrefixThatNpmIgnores();
                    if (!header.isExtension()) {
                        return block;
                    }
                    count(header.size());
                    extensions.read(header, in);
                } else if (!extensions.isEmpty()) {
                    throw TarballException.ambiguous();
                } else if (emptyBlocks == 0 && header.hasRightChecksum()) {
                    irregular(header.name(), "npm passes over its header, which other package managers read");
                } else {
                    passedOverBlock = true;
                }
            }
            return null;
        }

        /** Yarn 1 takes no notice of the blocks that end an archive. */
        void readBeyondEnd() throws TarballException {
            byte[] block = new byte[TarHeader.BYTES];
            try {
                while (in.readNBytes(block, 0, block.length) == block.length) {
                    TarReader.this.count(block.length);
                    TarHeader header = new TarHeader(block);
                    if (!isEOFRecord(block) && header.hasRightChecksum()) {
                        irregular(header.name(), "it lies beyond the archive's end, where only Yarn 1 reads on");
                        return;
                    }
                }
            } catch (TarballException e) {
                throw e;
            } catch (IOException e) {
                // Nobody gets a file from what cannot be decompressed.
            }
        }
    }
}
