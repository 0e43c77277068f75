package dev.behaviorlock.quarantine;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.engine.Policy;
import dev.behaviorlock.engine.run.Engine;
import dev.behaviorlock.evidence.BundleRequirements;
import dev.behaviorlock.evidence.Bundles;
import dev.behaviorlock.evidence.SigningKey;
import dev.behaviorlock.evidence.TrustedKey;
import dev.behaviorlock.evidence.VerifiedBundle;
import dev.behaviorlock.isolation.docker.RunnerImages;
import dev.behaviorlock.isolation.tck.machine.Prerequisites;
import dev.behaviorlock.quarantine.fixture.Change;
import dev.behaviorlock.quarantine.fixture.Results;
import dev.behaviorlock.quarantine.operation.Status;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The contract on Docker, in the image that has no shell. */
class DockerOperationsTest extends OperationsContract {
    private static String image;

    @BeforeAll
    static void buildImage() throws InterruptedException {
        try {
            image = new RunnerImages(null).build(RunnerImages.Contents.MINIMAL, "behaviorlock-test:minimal");
        } catch (BehaviorLockException e) {
            Prerequisites.missing(e.getMessage());
        }
    }

    @Override
    Policy policy() {
        return Policy.builder().backend("docker").runnerImage(image).build();
    }

    @Test
    void bindsTheImagesInventoryAndNoReportOnAnotherImage() throws Exception {
        Path file = temp.resolve("r.json");
        quarantine()
                .run(
                        Change.of(temp, PROJECT, Map.of("a", "1"))
                                .request("patch-apply/v1")
                                .build(),
                        file);
        Path inventory = Files.write(temp.resolve("sbom.json"), new RunnerImages(null).inventory(image));
        Path other = Files.writeString(
                temp.resolve("scan.json"), "{\"Metadata\": {\"ImageID\": \"sha256:" + "0".repeat(64) + "\"}}");
        TrustedKey trusted = SigningKey.generateEd25519(temp.resolve("key"), temp.resolve("key.pub"));
        ResultBundles results = new ResultBundles(Engine.store());
        Bundles bundles = new Bundles(Engine.store());

        bundles.sign(
                results.content(file, List.of(inventory)).build(),
                SigningKey.read(temp.resolve("key")),
                temp.resolve("bundle"));

        VerifiedBundle bundle = bundles.verify(
                temp.resolve("bundle"),
                BundleRequirements.builder()
                        .trust(trusted)
                        .claim("image", image)
                        .build());
        Results.expect(Status.PASSED, "", results.result(bundle));
        assertTrue(bundle.attachments().containsKey("image-reports/1.json"));
        String refusal = assertThrows(BehaviorLockException.class, () -> results.content(file, List.of(other)))
                .getMessage();
        assertTrue(refusal.contains("but the operation ran in " + image), refusal);
    }
}
