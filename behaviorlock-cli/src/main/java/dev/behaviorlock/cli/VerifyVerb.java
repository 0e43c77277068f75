package dev.behaviorlock.cli;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.engine.run.Engine;
import dev.behaviorlock.evidence.BundleRequirements;
import dev.behaviorlock.evidence.Bundles;
import dev.behaviorlock.evidence.VerifiedBundle;
import dev.behaviorlock.quarantine.ResultBundles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

final class VerifyVerb extends Verb {
    @Parameters(index = "0", paramLabel = "BUNDLE")
    Path bundle = Path.of("");

    @Mixin
    TrustOptions trust = new TrustOptions();

    @Option(names = "--subject", paramLabel = "NAME@VERSION")
    List<String> subjects = new ArrayList<>();

    @Option(names = "--integrity", paramLabel = "SRI")
    @Nullable
    String integrity;

    @Mixin
    ExpectedResult expected = new ExpectedResult();

    @Mixin
    ClaimOptions claims = new ClaimOptions();

    @Mixin
    ChecksOutput output = new ChecksOutput();

    @Override
    int run(Console console) {
        BundleRequirements.Builder requirements = trust.requirements();
        if (integrity == null) {
            subjects.forEach(requirements::subject);
        } else if (subjects.isEmpty()) {
            requirements.integrity(integrity);
        } else if (subjects.size() == 1) {
            requirements.subject(subjects.get(0), integrity);
        } else {
            throw new BehaviorLockException(
                    "--integrity is the tarball of one --subject; verify each subject on its own");
        }
        claims.read().forEach(requirements::claim);
        expected.read().ifPresent(binding -> ResultBundles.require(binding, requirements));
        VerifiedBundle verified = new Bundles(Engine.store()).verify(bundle, requirements.build());
        if (verified.kind().equals(ResultBundles.KIND)) {
            // The claims that are shown have then been held to the result itself.
            new ResultBundles(Engine.store()).result(verified);
        }
        output.bundle(console, verified);
        return 0;
    }
}
