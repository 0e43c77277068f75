package dev.behaviorlock.cli;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.evidence.SigningKey;
import dev.behaviorlock.evidence.TrustedKey;
import java.nio.file.Path;
import picocli.CommandLine.Option;

final class KeygenVerb extends Verb {
    @Option(names = "--output", paramLabel = "NAME", required = true)
    String name = "";

    @Option(names = "--algorithm", paramLabel = "ALGORITHM")
    String algorithm = "ed25519";

    @Override
    int run(Console console) {
        if (name.isEmpty() || name.equals("-") || name.endsWith("/")) {
            throw new BehaviorLockException(
                    "--output needs a name for the two files, such as ci, but has '" + name + "'");
        }
        Path privateFile = Path.of(name + ".key");
        Path publicFile = Path.of(name + ".pub");
        TrustedKey key = switch (algorithm) {
            case "ed25519" -> SigningKey.generateEd25519(privateFile, publicFile);
            case "ecdsa-p256" -> SigningKey.generateEcdsaP256(privateFile, publicFile);
            default ->
                throw new BehaviorLockException("--algorithm must be ed25519 or ecdsa-p256, not '" + algorithm + "'");
        };
        console.line("wrote " + privateFile + ", which is not encrypted: keep it secret");
        console.line("wrote " + publicFile + ": " + key);
        return 0;
    }
}
