package dev.behaviorlock.api.io;

import java.io.File;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The directories from which a program may be started outside the sandbox. */
public final class SearchPath {
    /**
     * Returns the entries of {@code PATH} without those that a package can fill: a relative one, and those in a
     * {@code node_modules}, which {@code npm run} puts first.
     */
    public static List<String> of(Map<String, String> environment) {
        List<String> directories = new ArrayList<>();
        for (String entry : environment.getOrDefault("PATH", "").split(File.pathSeparator, -1)) {
            try {
                if (Path.of(entry).isAbsolute()
                        && !(entry.replace(File.separatorChar, '/') + "/").contains("/node_modules/")) {
                    directories.add(entry);
                }
            } catch (InvalidPathException e) {
                // An entry that is no path here holds no program that could be started.
            }
        }
        return directories;
    }
}
