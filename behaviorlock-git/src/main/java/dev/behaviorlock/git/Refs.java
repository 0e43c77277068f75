package dev.behaviorlock.git;

import static dev.behaviorlock.git.GitException.Kind.UNKNOWN_REVISION;

import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Loose and packed refs. */
record Refs(Path own, Path common, ObjectFormat format) {
    private static final int MAX_LINKS = 5;
    private static final int MAX_LOOSE_BYTES = 16 << 20;
    private static final int MAX_PACKED_BYTES = 256 << 20;
    private static final Pattern FORBIDDEN =
            Pattern.compile("[\\x00-\\x20\\x7f~^:?*\\[\\\\]|\\.\\.|@\\{|//|^[/.]|/\\.|[/.]$");

    /** Finds a full or short name in the order that gitrevisions(7) gives. */
    Optional<String> find(String name) {
        if (name.isEmpty() || FORBIDDEN.matcher(name).find()) {
            return Optional.empty();
        }
        if (Files.isDirectory(common.resolve("reftable"))) {
            throw new GitException(
                    UNKNOWN_REVISION,
                    common + " keeps its refs as a reftable, which is not read; pass the commit's id, from"
                            + " 'git rev-parse " + name + "'");
        }
        return Stream.of("%s", "refs/%s", "refs/tags/%s", "refs/heads/%s", "refs/remotes/%s", "refs/remotes/%s/HEAD")
                .flatMap(form -> follow(form.replace("%s", name), 0).stream())
                .findFirst();
    }

    private Optional<String> follow(String name, int links) {
        boolean shared = name.startsWith("refs/");
        if (FORBIDDEN.matcher(name).find() || links > MAX_LINKS || !(shared || name.matches("([A-Z]+_)*HEAD"))) {
            return Optional.empty();
        }
        Optional<String> loose = loose(own, name).or(() -> shared ? loose(common, name) : Optional.empty());
        if (loose.isEmpty()) {
            return packed(name);
        }
        String value = loose.get().strip();
        if (value.startsWith("ref:")) {
            return follow(value.substring("ref:".length()).strip(), links + 1);
        }
        // FETCH_HEAD describes the id after a tab.
        return Optional.of(value.split("\\s", 2)[0]).filter(format::isId);
    }

    private static Optional<String> loose(Path directory, String name) {
        try {
            return StoreFiles.text(directory.resolve(name), MAX_LOOSE_BYTES);
        } catch (InvalidPathException e) {
            throw new GitException(
                    UNKNOWN_REVISION,
                    "the ref '" + name
                            + "' cannot be named in this locale; set LC_ALL=C.UTF-8, or pass the commit's id",
                    e);
        }
    }

    private Optional<String> packed(String name) {
        int digits = 2 * format.bytes();
        return StoreFiles.text(common.resolve("packed-refs"), MAX_PACKED_BYTES)
                .orElse("")
                .lines()
                .filter(line -> line.length() == digits + 1 + name.length() && line.endsWith(name))
                .map(line -> line.substring(0, digits))
                .filter(format::isId)
                .findFirst();
    }
}
