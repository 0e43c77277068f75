package dev.behaviorlock.npm;

import java.nio.file.Path;
import java.util.List;

/**
 * Two packages, as {@link PackageRef#parse} reads them. A wrong one fails its own pair and no other.
 *
 * @param older the baseline
 * @param newer what is compared with it
 */
public record VersionPair(String older, String newer) {

    /**
     * Reads a file with a pair on each line, separated by tabs, commas, semicolons or spaces. A header row that names the
     * columns {@code old} and {@code new} is optional. Further columns and lines that begin with {@code #} are ignored.
     */
    public static List<VersionPair> read(Path file) {
        return PairsFile.read(file);
    }

    @Override
    public String toString() {
        return older + " -> " + newer;
    }
}
