package dev.behaviorlock.quarantine.operation;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How much input an operation accepts. Input beyond a bound blocks it. */
public final class Bounds {
    private final long patchBytes;
    private final int patchFiles;
    private final int treeFiles;
    private final long fileBytes;
    private final long treeBytes;

    private Bounds(Builder builder) {
        this.patchBytes = builder.patchBytes;
        this.patchFiles = builder.patchFiles;
        this.treeFiles = builder.treeFiles;
        this.fileBytes = builder.fileBytes;
        this.treeBytes = builder.treeBytes;
        if (patchBytes < 1 || patchFiles < 1 || treeFiles < 1 || fileBytes < 1 || treeBytes < 1) {
            throw new IllegalArgumentException("every bound must be positive");
        }
        if (Math.max(patchBytes, fileBytes) > 1L << 30) {
            throw new IllegalArgumentException("a patch or file is held in memory, so its bound is at most 1 GiB");
        }
    }

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns the size of a patch. The default is 4 MiB. */
    public long patchBytes() {
        return patchBytes;
    }

    /** Returns the number of file changes in a patch. The default is 100. */
    public int patchFiles() {
        return patchFiles;
    }

    /** Returns the number of files in a tree. The default is 20,000. */
    public int treeFiles() {
        return treeFiles;
    }

    /** Returns the size of one file. The default is 64 MiB, and the most is 1 GiB. */
    public long fileBytes() {
        return fileBytes;
    }

    /** Returns the size of all files of a tree. The default is 512 MiB. */
    public long treeBytes() {
        return treeBytes;
    }

    /** Returns a builder that holds these values. */
    public Builder toBuilder() {
        return builder()
                .patchBytes(patchBytes)
                .patchFiles(patchFiles)
                .treeFiles(treeFiles)
                .fileBytes(fileBytes)
                .treeBytes(treeBytes);
    }

    private List<?> values() {
        return Arrays.<Object>asList(patchBytes, patchFiles, treeFiles, fileBytes, treeBytes);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Bounds that && values().equals(that.values());
    }

    @Override
    public int hashCode() {
        return values().hashCode();
    }

    @Override
    public String toString() {
        return "Bounds" + values();
    }

    /** Builds a {@link Bounds}. */
    public static final class Builder {
        private long patchBytes = 4L << 20;
        private int patchFiles = 100;
        private int treeFiles = 20_000;
        private long fileBytes = 64L << 20;
        private long treeBytes = 512L << 20;

        private Builder() {}

        /** Sets {@link Bounds#patchBytes()}. */
        public Builder patchBytes(long patchBytes) {
            this.patchBytes = patchBytes;
            return this;
        }

        /** Sets {@link Bounds#patchFiles()}. */
        public Builder patchFiles(int patchFiles) {
            this.patchFiles = patchFiles;
            return this;
        }

        /** Sets {@link Bounds#treeFiles()}. */
        public Builder treeFiles(int treeFiles) {
            this.treeFiles = treeFiles;
            return this;
        }

        /** Sets {@link Bounds#fileBytes()}. */
        public Builder fileBytes(long fileBytes) {
            this.fileBytes = fileBytes;
            return this;
        }

        /** Sets {@link Bounds#treeBytes()}. */
        public Builder treeBytes(long treeBytes) {
            this.treeBytes = treeBytes;
            return this;
        }

        /** Returns the immutable value. */
        public Bounds build() {
            return new Bounds(this);
        }
    }
}
