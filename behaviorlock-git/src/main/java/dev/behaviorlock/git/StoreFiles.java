package dev.behaviorlock.git;

import static dev.behaviorlock.git.GitException.Kind.CORRUPT;
import static dev.behaviorlock.git.GitException.Kind.TOO_LARGE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.CancelledException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Opens the files of a git directory. A link or special file there counts as absent, so none is followed or blocks. */
final class StoreFiles {
    static boolean exists(Path file) {
        return Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS);
    }

    static FileChannel open(Path file) throws IOException {
        return FileChannel.open(file, StandardOpenOption.READ, LinkOption.NOFOLLOW_LINKS);
    }

    static Optional<String> text(Path file, int limit) {
        if (!exists(file)) {
            return Optional.empty();
        }
        try (InputStream in = Channels.newInputStream(open(file))) {
            byte[] bytes = in.readNBytes(limit + 1);
            if (bytes.length > limit) {
                throw new GitException(TOO_LARGE, file + " has more than " + limit + " bytes");
            }
            return Optional.of(new String(bytes, UTF_8));
        } catch (IOException e) {
            throw failure("cannot read " + file, e);
        }
    }

    static List<Path> list(Path directory) throws IOException {
        if (!Files.isDirectory(directory, LinkOption.NOFOLLOW_LINKS)) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(directory)) {
            return files.filter(StoreFiles::exists).sorted().toList();
        }
    }

    static BehaviorLockException failure(String what, Exception cause) {
        if (Thread.currentThread().isInterrupted()) {
            return new CancelledException("interrupted while reading a git repository", cause);
        }
        String remedy = cause instanceof AccessDeniedException
                ? "permission denied"
                : cause.getMessage() + "; check the repository with 'git fsck'";
        return new GitException(CORRUPT, what + ": " + remedy, cause);
    }
}
