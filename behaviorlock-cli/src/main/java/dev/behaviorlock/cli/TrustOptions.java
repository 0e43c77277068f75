package dev.behaviorlock.cli;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.evidence.BundleRequirements;
import dev.behaviorlock.evidence.TrustedKey;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The keys whose bundles are accepted. */
final class TrustOptions {
    @Option(names = "--key", paramLabel = "PUB")
    List<Path> keys = new ArrayList<>();

    BundleRequirements.Builder requirements() {
        if (keys.isEmpty()) {
            throw new BehaviorLockException(
                    "not verified, because no key is trusted; give the signer's public key with --key");
        }
        BundleRequirements.Builder requirements = BundleRequirements.builder();
        keys.forEach(key -> requirements.trust(TrustedKey.read(key)));
        return requirements;
    }
}
