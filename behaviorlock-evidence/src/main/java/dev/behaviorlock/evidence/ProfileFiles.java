package dev.behaviorlock.evidence;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.behaviorlock.api.Digest;
import dev.behaviorlock.api.profile.Artifact;
import dev.behaviorlock.common.files.AtomicFile;
import dev.behaviorlock.common.files.FileException;
import dev.behaviorlock.common.files.RegularFiles;
import dev.behaviorlock.evidence.VerificationException.Reason;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Where a profile and its companions lie on the disk. The trace may be somewhere else than beside the profile. */
record ProfileFiles(Path file, @Nullable Path trace) implements Companions {
    Path path(String suffix) {
        if (trace != null && suffix.startsWith(TRACE)) {
            return trace.resolveSibling(trace.getFileName() + suffix.substring(TRACE.length()));
        }
        return file.resolveSibling(file.getFileName() + suffix);
    }

    /** Returns where a companion waits while the one that it replaces still belongs to the old profile. */
    static Path pending(Path companion, Digest digest) {
        return companion.resolveSibling(AtomicFile.hiddenPrefix(companion) + digest.hex() + ".pending");
    }

    @Override
    public Part profile() {
        return new Part(file.toString(), RegularFiles.size(file), Artifact.of(file));
    }

    @Override
    public Part companion(String suffix, Digest digest) {
        Path path = path(suffix);
        Path pending = pending(path, digest);
        Path present = Files.isRegularFile(pending, NOFOLLOW_LINKS) ? pending : path;
        try {
            return new Part(
                    path.toString(),
                    RegularFiles.size(present, NOFOLLOW_LINKS),
                    new Labelled(Optional.of(path.toString()), () -> open(pending, path)));
        } catch (FileException e) {
            String remedy = e.getCause() instanceof NoSuchFileException
                    ? "its evidence " + path
                            + " is missing; keep a profile's .evidence.* files beside it, under its name"
                    : String.valueOf(e.getMessage());
            throw new VerificationException(Reason.UNREADABLE, file + " cannot be verified: " + remedy, e);
        }
    }

    private static InputStream open(Path pending, Path path) throws IOException {
        Path present = Files.isRegularFile(pending, NOFOLLOW_LINKS) ? pending : path;
        if (!Files.isRegularFile(present, NOFOLLOW_LINKS)) {
            throw new IOException(path + " is missing or no regular file");
        }
        return RegularFiles.open(present, NOFOLLOW_LINKS);
    }

    /** An artifact with its name for errors. */
    record Labelled(Optional<String> label, Artifact content) implements Artifact {
        @Override
        public InputStream open() throws IOException {
            return content.open();
        }
    }
}
