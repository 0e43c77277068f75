package dev.behaviorlock.cli;

import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.api.text.Printable;
import dev.behaviorlock.engine.Policy;
import dev.behaviorlock.quarantine.Quarantine;
import dev.behaviorlock.quarantine.Request;
import dev.behaviorlock.quarantine.Result;
import dev.behaviorlock.quarantine.operation.Reason;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

final class QuarantineVerb extends Verb {
    @Parameters(index = "0", paramLabel = "OPERATION")
    String operation = "";

    @Mixin
    InputOptions input = new InputOptions();

    @Option(names = "--checkout", paramLabel = "DIR")
    @Nullable
    Path checkout;

    @Option(names = "--tree", paramLabel = "DIR")
    @Nullable
    Path tree;

    @Option(names = "--option", paramLabel = "NAME=VALUE")
    List<String> options = new ArrayList<>();

    @Option(names = "--output", paramLabel = "FILE")
    @Nullable
    Path output;

    @Option(names = "--fail-on", paramLabel = "LEVEL")
    @Nullable
    ReviewLevel failOn;

    @Mixin
    PolicyOption policy = new PolicyOption();

    @Mixin
    SandboxOptions sandbox = new SandboxOptions();

    @Option(names = "--quiet")
    boolean quiet;

    @Override
    int run(Console console) {
        Policy chosen = sandbox.applyTo(policy.read());
        Quarantine quarantine = Quarantine.builder()
                .policy(chosen.toBuilder()
                        .threshold(Objects.requireNonNullElse(failOn, chosen.threshold()))
                        .build())
                .listener(quiet ? message -> {} : new Progress(console, false))
                .build();
        Request request = Request.builder()
                .operation(operation)
                .repository(input.repository)
                .checkout(checkout)
                .directory(tree)
                .file(input.file)
                .repositoryName(input.repositoryName)
                .base(input.base)
                .head(input.head)
                .patch(input.patch)
                .patchDigest(input.patchDigest())
                .options(ClaimOptions.pairs("--option", options))
                .build();
        Result result;
        if (output == null || Console.isStandardOutput(output)) {
            result = quarantine.run(request);
            console.deliver(result.json(), null);
        } else {
            result = quarantine.run(request, output);
            console.line(result.binding().operation().orElseThrow() + " "
                    + result.status().id() + (result.summary().isEmpty() ? "" : ": " + result.summary()));
        }
        for (Reason reason : result.reasons()) {
            console.err().println("behaviorlock: " + Printable.line(reason.toString()));
        }
        return result.status().exitCode();
    }
}
