package dev.behaviorlock.npm.tarball;

/**
 * What one tarball may hold.
 *
 * @param packedBytes its own size
 * @param unpackedBytes the size of all entries together, skipped ones included
 * @param entries the number of headers, and apart from that of the directories that paths imply
 * @param depth the segments of one path
 * @param manifestBytes the size of its package.json and those of its bundled packages together
 */
public record TarballLimits(long packedBytes, long unpackedBytes, int entries, int depth, int manifestBytes) {
    public static final TarballLimits DEFAULT = new TarballLimits(1L << 30, 2L << 30, 500_000, 128, 16 << 20);
}
