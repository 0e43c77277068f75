package dev.behaviorlock.evidence;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.profile.ArtifactInfo;
import dev.behaviorlock.api.profile.Evidence;
import dev.behaviorlock.api.profile.Normalizer;
import dev.behaviorlock.api.profile.Profile;
import dev.behaviorlock.common.files.LocalPaths;
import dev.behaviorlock.evidence.VerificationException.Reason;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes profiles with their evidence, and verifies them on every read. It is thread-safe.
 *
 * <p>A profile {@code P} has the companions {@code P.evidence.context.json}, {@code P.evidence.strace} if anything ran,
 * and {@code P.evidence.gateway.log} if the sinkhole did. All have mode 0600, and are replaced as one: a failure or a
 * kill leaves the old set or the new one. Writers of the same path take turns, across processes too.
 */
public final class ProfileStore {
    final Normalizer normalizer;
    private final Runnable beforeRename;

    /** Creates a store that derives every profile with this normalizer. */
    public ProfileStore(Normalizer normalizer) {
        this(normalizer, Thread::onSpinWait);
    }

    ProfileStore(Normalizer normalizer, Runnable beforeRename) {
        this.normalizer = normalizer;
        this.beforeRename = beforeRename;
    }

    /**
     * Derives a profile and stores it with a copy of its evidence. The directory must exist.
     *
     * @throws BehaviorLockException if no profile can be derived or a file cannot be written; nothing was replaced
     */
    public StoredProfile write(Evidence evidence, Path profileFile) {
        return write(evidence, null, new ProfileFiles(profileFile, null));
    }

    /** Does the same, with the trace at another path; the files of several traces add {@code .PID} to it. */
    public StoredProfile write(Evidence evidence, Path profileFile, @Nullable Path traceFile) {
        return write(evidence, null, new ProfileFiles(profileFile, traceFile));
    }

    /**
     * Stores a verified profile again, in the current format, without deriving it again.
     *
     * @throws VerificationException if its evidence has changed since it was verified
     */
    public StoredProfile copy(StoredProfile stored, Path profileFile) {
        return write(stored.evidence(), stored, new ProfileFiles(profileFile, null));
    }

    /** Does the same, with the trace at another path. */
    public StoredProfile copy(StoredProfile stored, Path profileFile, @Nullable Path traceFile) {
        return write(stored.evidence(), stored, new ProfileFiles(profileFile, traceFile));
    }

    /**
     * Reads a profile, checks its evidence's digests, and derives it again. One from an older normalizer, or of the
     * earlier Go program's schema 3, has its stored behaviors set aside.
     *
     * @throws VerificationException if any check fails
     */
    public StoredProfile read(Path profileFile) {
        return read(profileFile, null);
    }

    /** Does the same for a profile whose trace is at another path, unless that is null. */
    public StoredProfile read(Path profileFile, @Nullable Path traceFile) {
        return ProfileReader.read(normalizer, new ProfileFiles(profileFile, traceFile));
    }

    private StoredProfile write(Evidence evidence, @Nullable StoredProfile known, ProfileFiles files) {
        Stream.of(files.file(), files.path(Companions.TRACE)).forEach(LocalPaths::require);
        try (ProfileTransaction transaction = new ProfileTransaction(files, beforeRename)) {
            Evidence staged = transaction.stage(evidence);
            Profile profile = known == null ? normalizer.normalize(staged) : known.profile();
            List<ArtifactInfo> artifacts = Replay.measure(staged, known == null ? profile.artifacts() : List.of());
            if (known != null && !artifacts.equals(known.context().artifacts())) {
                throw new VerificationException(
                        Reason.DIGEST_MISMATCH,
                        "the evidence of " + known + " changed after it was verified; read it again");
            }
            EvidenceContext context = new EvidenceContext(evidence.capture(), evidence.decoys(), artifacts);
            transaction.commit(profile, context);

            return ImmutableStoredProfile.of(profile, Replay.evidence(context, files), StoredProfile.REPLAYED, context);
        }
    }
}
