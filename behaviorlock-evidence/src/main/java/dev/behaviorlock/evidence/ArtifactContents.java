package dev.behaviorlock.evidence;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.CancelledException;
import dev.behaviorlock.api.Digest;
import dev.behaviorlock.api.io.Sha256;
import dev.behaviorlock.api.profile.Artifact;
import dev.behaviorlock.api.profile.ArtifactInfo;
import dev.behaviorlock.evidence.VerificationException.Reason;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileSystemException;
import java.security.DigestOutputStream;
import java.security.MessageDigest;

/** Copies and digests artifacts, within a bound. */
final class ArtifactContents {
    /** The most that a tar header can state, so that whatever is stored can also be signed. */
    static final long MAX_BYTES = (8L << 30) - 1;

    private static final int BUFFER = 128 * 1024;

    static ArtifactInfo measure(String name, Artifact artifact) {
        try {
            return copyAndMeasure(name, artifact, OutputStream.nullOutputStream());
        } catch (IOException e) {
            throw unreadable(name, e);
        }
    }

    static ArtifactInfo copyAndMeasure(String name, Artifact artifact, OutputStream out) throws IOException {
        MessageDigest hasher = Sha256.newHasher();
        long size = copy(name, artifact, new DigestOutputStream(out, hasher));
        return new ArtifactInfo(name, size, Sha256.finish(hasher));
    }

    /** Returns the size. An {@link IOException} is the output's: a failure to read names the artifact instead. */
    static long copy(String name, Artifact artifact, OutputStream out) throws IOException {
        byte[] buffer = new byte[BUFFER];
        long size = 0;
        boolean writing = false;
        try (InputStream in = artifact.open()) {
            for (int read = in.read(buffer); read >= 0; read = in.read(buffer)) {
                size += read;
                if (size > MAX_BYTES || Thread.currentThread().isInterrupted()) {
                    throw new IOException("it reaches the limit of 8 GiB");
                }
                writing = true;
                out.write(buffer, 0, read);
                writing = false;
            }
        } catch (IOException e) {
            if (writing) {
                throw e;
            }
            throw unreadable(name, e);
        }
        return size;
    }

    static BehaviorLockException unreadable(String name, IOException cause) {
        if (Thread.currentThread().isInterrupted()) {
            return new CancelledException("interrupted while reading evidence", cause);
        }
        String why = cause instanceof FileSystemException system && system.getReason() == null
                ? system.getFile() + " is missing or may not be read"
                : cause.getMessage();
        return new VerificationException(Reason.UNREADABLE, "cannot read " + name + ": " + why, cause);
    }

    static void requireEqual(String label, ArtifactInfo recorded, ArtifactInfo actual) {
        requireSize(label, recorded, actual.size());
        if (!recorded.digest().equals(actual.digest())) {
            throw mismatch(label, recorded.digest(), actual.digest());
        }
    }

    static void requireSize(String label, ArtifactInfo recorded, long size) {
        if (size != recorded.size()) {
            throw new VerificationException(
                    Reason.DIGEST_MISMATCH,
                    label + " has " + size + " bytes, but " + recorded.size() + " are recorded for it: it was changed,"
                            + " cut, or had its line endings converted. Restore it byte for byte, or capture again");
        }
    }

    static VerificationException mismatch(String label, Digest recorded, Digest actual) {
        return new VerificationException(
                Reason.DIGEST_MISMATCH,
                label + " has the digest " + actual + ", but " + recorded + " is recorded for it: it was changed or"
                        + " belongs to another capture. Restore it, or capture again");
    }
}
