package dev.behaviorlock.quarantine;

import dev.behaviorlock.common.files.Directories;
import dev.behaviorlock.common.files.HeldFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;

/** A private temporary directory, which no sandbox sees. */
record Workspace(Path directory, HeldFile held) implements AutoCloseable {
    private static final String PREFIX = "behaviorlock-quarantine-";

    /** Makes one, and removes those of this user's killed runs. */
    static Workspace create() throws IOException {
        Path directory = Files.createTempDirectory(PREFIX);
        UserPrincipal user = Files.getOwner(directory);
        try (DirectoryStream<Path> others = Files.newDirectoryStream(directory.resolveSibling("."), PREFIX + "*")) {
            others.forEach(other -> removeIfAbandoned(other, user));
        } catch (IOException e) {
            // A temporary directory need not be listable.
        }
        return new Workspace(directory, HeldFile.in(directory));
    }

    private static void removeIfAbandoned(Path directory, UserPrincipal user) {
        try {
            if (Files.isDirectory(directory, LinkOption.NOFOLLOW_LINKS)
                    && Files.getOwner(directory, LinkOption.NOFOLLOW_LINKS).equals(user)
                    && Directories.list(directory).stream()
                            .filter(HeldFile::isOne)
                            .anyMatch(HeldFile::isAbandoned)) {
                Directories.tryDelete(directory);
            }
        } catch (IOException | UncheckedIOException e) {
            // Its owner has just finished with it.
        }
    }

    @Override
    public void close() {
        Directories.tryDelete(directory);
        held.close();
    }
}
