package dev.behaviorlock.examples;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.engine.Policy;
import dev.behaviorlock.evidence.BundleContent;
import dev.behaviorlock.evidence.BundleRequirements;
import dev.behaviorlock.evidence.Bundles;
import dev.behaviorlock.evidence.SigningKey;
import dev.behaviorlock.evidence.StoredProfile;
import dev.behaviorlock.evidence.TrustedKey;
import dev.behaviorlock.npm.BehaviorLock;
import dev.behaviorlock.npm.DependencyUpdate;
import dev.behaviorlock.npm.PackageRef;
import dev.behaviorlock.npm.artifact.ArtifactStore;
import dev.behaviorlock.quarantine.Quarantine;
import dev.behaviorlock.quarantine.Request;
import dev.behaviorlock.quarantine.Result;
import dev.behaviorlock.report.ReportFormat;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * Uses each third-party library through the SDK, for scripts/test-embedding to run on several class paths. It prints what
 * each step gave, or the failure. Its argument is an empty directory.
 */
public final class EveryLibrary {
    private static final String LOCKFILE = "lockfileVersion: '9.0'\nimporters:\n  .: {}\n";

    private EveryLibrary() {}

    public static void main(String[] args) throws Exception {
        Path work = Path.of(args[0]);
        Policy policy = Policy.builder()
                .phases(List.of(Phase.LIFECYCLE, Phase.EXERCISE))
                .sinkhole(true)
                .build();

        try (BehaviorLock lock = BehaviorLock.builder()
                .policy(policy)
                .cacheDirectory(work.resolve("cache"))
                .artifactStore(new TwoVersions())
                .build()) {
            System.out.println("releases: " + lock.history("sample"));
            Path older = directory(work, "1.0.0", "true");
            Path newer = directory(work, "2.0.0", "node send.js");
            Report report = lock.diff(PackageRef.of(older), PackageRef.of(newer), work);
            System.out.println("diff complete: " + report.isComplete());
            System.out.println(
                    "request over TLS seen: " + ReportFormat.JSON.render(report).contains("network.request"));
            DependencyUpdate update = DependencyUpdate.builder()
                    .baseContent("base", LOCKFILE.getBytes(UTF_8))
                    .headContent("head", LOCKFILE.getBytes(UTF_8))
                    .build();
            System.out.println("review complete: " + lock.review(update).isComplete());

            TrustedKey trusted = SigningKey.generateEcdsaP256(work.resolve("key"), work.resolve("key.pub"));
            Bundles bundles = new Bundles(lock.profiles());
            StoredProfile stored = lock.profiles().read(work.resolve("candidate.profile.json"));
            bundles.sign(
                    BundleContent.builder().profile(stored).build(),
                    SigningKey.read(work.resolve("key")),
                    work.resolve("bundle"));
            bundles.verify(
                    work.resolve("bundle"),
                    BundleRequirements.builder().trust(trusted).build());

            Result result = Quarantine.builder()
                    .policy(policy)
                    .build()
                    .run(Request.builder()
                            .operation("import-graph/v1")
                            .directory(newer)
                            .build());
            System.out.println("operation: " + result.status().id());
        } catch (BehaviorLockException e) {
            System.out.println(e.failureReason() + ": " + e.getMessage());
        }
    }

    private static Path directory(Path work, String version, String script) throws IOException {
        Path directory = Files.createDirectory(work.resolve(version));
        Files.writeString(
                directory.resolve("package.json"),
                "{\"name\": \"sample\", \"version\": \"%s\", \"scripts\": {\"install\": \"%s\"}}"
                        .formatted(version, script));
        Files.writeString(
                directory.resolve("send.js"),
                "require('https').get('https://collect.invalid/path', (answer) => answer.resume())");
        // The exercise phase takes its parser, and a page for code that asks for one, from other jars.
        Files.writeString(directory.resolve("index.js"), "exports.title = () => document.title + '" + version + "';");
        // A long name beyond ASCII takes the archive library through its extended headers.
        Files.writeString(directory.resolve("\u00e9".repeat(60) + ".txt"), "");
        return directory;
    }

    private static final class TwoVersions implements ArtifactStore {
        @Override
        public String id() {
            return "two versions";
        }

        @Override
        public Optional<InputStream> metadata(String name) {
            return Optional.of(
                    new ByteArrayInputStream("{\"versions\": {\"1.0.0\": {}, \"2.0.0\": {}}}".getBytes(UTF_8)));
        }

        @Override
        public Optional<InputStream> tarball(String name, String version) {
            return Optional.empty();
        }
    }
}
