package dev.behaviorlock.quarantine.operation;

import org.immutables.value.Value;

/**
 * How much input an operation accepts. Input beyond a bound blocks it.
 *
 * @param patchBytes the size of a patch; by default 4 MiB
 * @param patchFiles the number of file changes in a patch; by default 100
 * @param treeFiles the number of files in a tree; by default 20,000
 * @param fileBytes the size of one file; by default 64 MiB, and at most 1 GiB
 * @param treeBytes the size of all files of a tree; by default 512 MiB
 */
@Value.Builder
public record Bounds(long patchBytes, int patchFiles, int treeFiles, long fileBytes, long treeBytes) {
    /** Checks the bounds. */
    public Bounds {
        if (patchBytes < 1 || patchFiles < 1 || treeFiles < 1 || fileBytes < 1 || treeBytes < 1) {
            throw new IllegalArgumentException("every bound must be positive");
        }
        if (Math.max(patchBytes, fileBytes) > 1L << 30) {
            throw new IllegalArgumentException("a patch or file is held in memory, so its bound is at most 1 GiB");
        }
    }

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder()
                .patchBytes(4L << 20)
                .patchFiles(100)
                .treeFiles(20_000)
                .fileBytes(64L << 20)
                .treeBytes(512L << 20);
    }

    /** Builds a {@link Bounds}. */
    public static final class Builder extends BoundsBuilder {
        Builder() {}
    }
}
