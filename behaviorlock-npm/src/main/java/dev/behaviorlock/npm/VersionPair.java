package dev.behaviorlock.npm;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An old and a new package, as {@link PackageRef#parse} reads them. A wrong one fails its own pair and no other. */
public final class VersionPair {
    private final String older;
    private final String newer;

    private VersionPair(String older, String newer) {
        this.older = older;
        this.newer = newer;
    }

    /** Returns the pair. */
    public static VersionPair of(String older, String newer) {
        return new VersionPair(older, newer);
    }

    /**
     * Reads a file with a pair on each line, separated by tabs, commas, semicolons or spaces. A header row that names the
     * columns {@code old} and {@code new} is optional. Further columns and lines that begin with {@code #} are ignored.
     */
    public static List<VersionPair> read(Path file) {
        return PairsFile.read(file);
    }

    /** Returns the old side. */
    public String older() {
        return older;
    }

    /** Returns the new side. */
    public String newer() {
        return newer;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof VersionPair that && older.equals(that.older) && newer.equals(that.newer);
    }

    @Override
    public int hashCode() {
        return Objects.hash(older, newer);
    }

    @Override
    public String toString() {
        return older + " -> " + newer;
    }
}
