package dev.behaviorlock.examples;

import dev.behaviorlock.evidence.BundleRequirements;
import dev.behaviorlock.evidence.Bundles;
import dev.behaviorlock.evidence.ProfileStore;
import dev.behaviorlock.evidence.StoredProfile;
import dev.behaviorlock.evidence.TrustedKey;
import dev.behaviorlock.evidence.VerifiedBundle;
import dev.behaviorlock.trace.TraceNormalizer;
import java.nio.file.Path;

/** Verifies a signed bundle with the evidence module and the parser. Arguments: BUNDLE PUBLIC_KEY PURL. */
public final class VerifyBundle {
    private VerifyBundle() {}

    public static void main(String[] args) {

        Bundles bundles = new Bundles(new ProfileStore(new TraceNormalizer()));
        BundleRequirements required = BundleRequirements.builder()
                .trust(TrustedKey.read(Path.of(args[1])))
                .subject(args[2])
                .build();
        // A wrong signature, digest, replay or subject throws a VerificationException.
        VerifiedBundle bundle = bundles.verify(Path.of(args[0]), required);
        for (StoredProfile stored : bundle.profiles()) {
            System.out.println(stored.profile().subject().purl() + " signed by "
                    + bundle.signer().id());
        }
    }
}
