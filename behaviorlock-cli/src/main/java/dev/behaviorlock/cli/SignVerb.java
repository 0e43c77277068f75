package dev.behaviorlock.cli;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.profile.Artifact;
import dev.behaviorlock.common.files.RegularFiles;
import dev.behaviorlock.engine.run.Engine;
import dev.behaviorlock.evidence.BundleContent;
import dev.behaviorlock.evidence.Bundles;
import dev.behaviorlock.evidence.SigningKey;
import dev.behaviorlock.quarantine.ResultBundles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

final class SignVerb extends Verb {
    @Parameters(arity = "1..*", paramLabel = "FILE")
    List<Path> profiles = new ArrayList<>();

    @Mixin
    SigningOptions signing = new SigningOptions();

    @Option(names = "--output", paramLabel = "BUNDLE", required = true)
    Path output = Path.of("");

    @Mixin
    ClaimOptions claims = new ClaimOptions();

    @Option(names = "--attach", paramLabel = "NAME=FILE")
    List<String> attachments = new ArrayList<>();

    @Option(names = "--evidence", paramLabel = "FILE")
    @Nullable
    Path trace;

    @Option(names = "--image-report", paramLabel = "FILE")
    List<Path> imageReports = new ArrayList<>();

    @Override
    int run(Console console) {
        if (Console.isStandardOutput(output)) {
            throw new BehaviorLockException("a bundle is not written to standard output; give --output a file");
        }
        if (trace != null && profiles.size() > 1) {
            throw new BehaviorLockException(
                    "--evidence is the trace of one profile; keep several profiles' traces beside them");
        }
        boolean result = profiles.stream().anyMatch(ResultBundles::isResult);
        if (result ? profiles.size() > 1 || trace != null : !imageReports.isEmpty()) {
            throw new BehaviorLockException("a quarantine result is signed alone, and only it takes --image-report");
        }
        BundleContent.Builder content = result
                ? new ResultBundles(Engine.store()).content(profiles.get(0), imageReports)
                : BundleContent.builder();
        claims.read().forEach(content::claim);
        ClaimOptions.pairs("--attach", attachments).forEach((name, file) -> {
            RegularFiles.size(Path.of(file));
            content.attachment(name, Artifact.of(Path.of(file)));
        });
        SigningKey key = signing.read(console);
        if (!result) {
            profiles.forEach(profile -> content.profile(Engine.store().read(profile, trace)));
        }
        new Bundles(Engine.store()).sign(content.build(), key, output);
        console.line("wrote " + output + ", signed by the " + key.publicKey());
        return 0;
    }
}
