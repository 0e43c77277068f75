package dev.behaviorlock.isolation.vm.guest;

import dev.behaviorlock.isolation.support.image.FileDigests;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;

/**
 * One of the files that a guest boots from. It is named for its digest, so a new build never changes a file in use.
 *
 * @param stamp its size and time when the digest was taken
 */
public record GuestFile(Path path, String sha256, String stamp) {
    /** What a manifest says of a file. */
    record Stamped(String sha256, String stamp) {}

    /** Moves a finished file into a guest's directory. */
    static GuestFile adopt(Path made, Path directory) throws IOException {
        String sha256 = digest(made);
        // QEMU's user needs to read it, and nobody needs to write it.
        Files.setPosixFilePermissions(made, PosixFilePermissions.fromString("r--r--r--"));
        Path path = Files.move(made, directory.resolve(sha256), StandardCopyOption.ATOMIC_MOVE);
        return new GuestFile(path, sha256, stamp(path));
    }

    static GuestFile read(Stamped stored, Path directory) throws IOException {
        String sha256 = stored.sha256();
        GuestFile file = new GuestFile(directory.resolve(sha256), sha256, stored.stamp());
        // An image has hundreds of megabytes, so it is read again only if it was touched or copied.
        if (!stamp(file.path).equals(file.stamp) && !digest(file.path).equals(sha256)) {
            throw new IOException(file.path + " has changed since it was built");
        }
        return file;
    }

    Stamped stamped() {
        return new Stamped(sha256, stamp);
    }

    private static String stamp(Path file) throws IOException {
        return Files.size(file) + " " + Files.getLastModifiedTime(file);
    }

    private static String digest(Path file) throws IOException {
        return FileDigests.sha256(out -> Files.copy(file, out));
    }
}
