package dev.behaviorlock.common.files;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Lists directories and removes their trees. Links are removed, never followed. */
public final class Directories {
    /** Returns what a directory holds, in the order of the names. */
    public static List<Path> list(Path directory) throws IOException {
        try (Stream<Path> entries = Files.list(directory)) {
            return entries.sorted().toList();
        }
    }

    public static void delete(Path top) throws IOException {
        if (Files.isDirectory(top, LinkOption.NOFOLLOW_LINKS)) {
            for (Path entry : list(top)) {
                delete(entry);
            }
        }
        Files.deleteIfExists(top);
    }

    /** Removes what it can of a tree whose remains do no harm, such as one that another process may be removing too. */
    public static void tryDelete(Path top) {
        try {
            delete(top);
        } catch (IOException e) {
            // A later sweep takes the rest.
        }
    }
}
