package dev.behaviorlock.npm.plan;

import dev.behaviorlock.common.files.FileNames;
import dev.behaviorlock.common.files.RegularFiles;
import dev.behaviorlock.npm.install.InstalledTree;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Reads the files of a tree as its tarballs have them, by the paths that they have in the sandbox. */
record TreeSources(InstalledTree tree) {
    private static final long MAX_BYTES = 32 << 20;

    /** The path comes from the trace, so package code may have chosen it. */
    Optional<String> text(String path) {
        if (!Collections.disjoint(List.of(path.substring(1).split("/", -1)), List.of("", ".", ".."))
                || path.indexOf(0) >= 0) {
            return Optional.empty();
        }
        return tree.packages().values().stream()
                .filter(installed -> path.startsWith(TreeWorkload.directory(installed) + "/"))
                .max(Comparator.comparingInt(installed -> installed.location().length()))
                .map(holder -> FileNames.resolve(
                        holder.directory(),
                        path.substring(TreeWorkload.directory(holder).length() + 1)))
                .filter(file -> Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)
                        && file.toFile().length() <= MAX_BYTES)
                .map(file -> new String(
                        RegularFiles.read(file, MAX_BYTES, LinkOption.NOFOLLOW_LINKS), StandardCharsets.UTF_8));
    }
}
