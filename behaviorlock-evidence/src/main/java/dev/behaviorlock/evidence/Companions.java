package dev.behaviorlock.evidence;

import dev.behaviorlock.api.Digest;
import dev.behaviorlock.api.profile.Artifact;
import dev.behaviorlock.api.profile.Evidence;
import dev.behaviorlock.evidence.VerificationException.Reason;
import java.io.IOException;
import java.io.InputStream;

/** The files of one stored profile, in a directory or in a bundle. A companion's name is the profile's and a suffix. */
interface Companions {
    String CONTEXT = ".evidence.context.json";
    String TRACE = ".evidence.strace";

    /** One regular file, with its name for messages. */
    record Part(String label, long size, Artifact content) {
        byte[] bytes(long maxBytes) {
            if (size > maxBytes) {
                throw new VerificationException(
                        Reason.UNREADABLE,
                        "cannot read " + label + ": its " + size + " bytes are more than the limit of " + maxBytes);
            }
            try (InputStream in = content.open()) {
                byte[] bytes = new byte[(int) size];
                if (in.readNBytes(bytes, 0, bytes.length) < bytes.length || in.read() >= 0) {
                    throw new IOException("it changed while it was read; try again");
                }
                return bytes;
            } catch (IOException e) {
                throw ArtifactContents.unreadable(label, e);
            }
        }
    }

    Part profile();

    /** Returns the companion with this suffix, which is expected to have this digest. */
    Part companion(String suffix, Digest digest);

    static String suffix(String artifact) {
        return isTrace(artifact)
                ? TRACE + artifact.substring(Evidence.TRACE.length())
                : ".evidence." + artifact + ".log";
    }

    /** A name becomes part of a path, so it must not be able to lead anywhere else. */
    static boolean isArtifactName(String name) {
        return isTrace(name) || name.matches("[a-z][a-z0-9-]{0,31}");
    }

    private static boolean isTrace(String name) {
        return name.equals(Evidence.TRACE) || name.matches("trace\\.[0-9]{1,18}");
    }
}
