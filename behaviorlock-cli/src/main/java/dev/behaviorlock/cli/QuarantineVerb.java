package dev.behaviorlock.cli;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.Digest;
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
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

final class QuarantineVerb extends Verb {
    @Parameters(index = "0", paramLabel = "OPERATION")
    String operation = "";

    @Option(names = "--repo", paramLabel = "DIR")
    @Nullable
    Path repository;

    @Option(names = "--checkout", paramLabel = "DIR")
    @Nullable
    Path checkout;

    @Option(names = "--tree", paramLabel = "DIR")
    @Nullable
    Path tree;

    @Option(names = "--file", paramLabel = "FILE")
    @Nullable
    Path file;

    @Option(names = "--base", paramLabel = "COMMIT")
    @Nullable
    String base;

    @Option(names = "--patch", paramLabel = "FILE")
    @Nullable
    Path patch;

    @Option(names = "--head", paramLabel = "COMMIT")
    @Nullable
    String head;

    @Option(names = "--patch-sha256", paramLabel = "HEX")
    @Nullable
    String patchSha256;

    @Option(names = "--repo-name", paramLabel = "NAME")
    @Nullable
    String repositoryName;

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
                .repository(repository)
                .checkout(checkout)
                .directory(tree)
                .file(file)
                .repositoryName(repositoryName)
                .base(base)
                .head(head)
                .patch(patch)
                .patchDigest(patchSha256 == null ? null : patchDigest(patchSha256))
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

    static Digest patchDigest(String text) {
        try {
            return Digest.parse(
                    "sha256:" + text.strip().toLowerCase(Locale.ROOT).replaceFirst("^sha256:", ""));
        } catch (IllegalArgumentException e) {
            throw new BehaviorLockException(
                    "--patch-sha256 cannot be '" + text + "'. Give the 64 digits that sha256sum prints.", e);
        }
    }
}
