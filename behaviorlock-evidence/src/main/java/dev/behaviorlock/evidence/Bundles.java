package dev.behaviorlock.evidence;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.common.files.FileException;
import dev.behaviorlock.common.json.JsonException;
import dev.behaviorlock.evidence.VerificationException.Reason;
import java.nio.file.Path;

/**
 * Signs and verifies bundles, offline. A bundle is a tar archive of profiles, their evidence and further files, led by
 * an in-toto Statement v1 in a DSSE envelope that binds each of them by digest. It is thread-safe.
 */
public final class Bundles {
    private final ProfileStore store;

    /** Creates one that replays profiles as this store does. */
    public Bundles(ProfileStore store) {
        this.store = store;
    }

    /**
     * Writes a bundle of mode 0600, whole or not at all. Equal content and a {@link SigningKey} give equal bytes. It
     * replaces no file but an earlier bundle.
     *
     * @throws VerificationException if evidence has changed since it was verified
     * @throws BehaviorLockException if the signer fails or the file cannot be written
     */
    public void sign(BundleContent content, Signer signer, Path bundle) {
        BundleWriter.write(content, signer, bundle);
    }

    /**
     * Checks the signature, every file's digest, every profile's replay and the requirements. Nothing is extracted.
     *
     * @throws VerificationException if any check fails
     */
    public VerifiedBundle verify(Path bundle, BundleRequirements requirements) {
        try {
            return BundleReader.read(store, bundle, requirements);
        } catch (JsonException e) {
            throw new VerificationException(Reason.MALFORMED, e);
        } catch (FileException e) {
            throw new VerificationException(Reason.UNREADABLE, e);
        }
    }
}
