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
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Run a typed operation on an untrusted patch, source tree or data file.", footer = """

                Operations:
                  patch-apply/v1   The patch applies to exactly the base, and gives the head.
                  node-test/v1     Node's tests pass, and what the patch began doing.
                  import-graph/v1  The module graph, with cycles and unresolved imports.
                  table-stats/v1   Rows, columns and summaries of a CSV or TSV file. Its options
                                   are delimiter, decimal, encoding and header.

                Exits with 0 for passed, 1 for failed and 2 for blocked.

                Examples:
                  behaviorlock quarantine node-test/v1 --repo . --base main --patch fix.patch
                  behaviorlock quarantine table-stats/v1 --file a.csv --option decimal=comma""")
final class QuarantineVerb extends Verb {
    @Parameters(index = "0", paramLabel = "OPERATION", description = "One of those below, with its version.")
    String operation = "";

    @Option(names = "--repo", paramLabel = "DIR", description = "Take the tree from this repository's objects.")
    @Nullable
    Path repository;

    @Option(
            names = "--checkout",
            paramLabel = "DIR",
            description = "The same, but it must be at the base and unchanged.")
    @Nullable
    Path checkout;

    @Option(names = "--tree", paramLabel = "DIR", description = "Take a plain directory as the tree.")
    @Nullable
    Path tree;

    @Option(names = "--file", paramLabel = "FILE", description = "The data file.")
    @Nullable
    Path file;

    @Option(names = "--base", paramLabel = "COMMIT", description = "The commit to start from.")
    @Nullable
    String base;

    @Option(names = "--patch", paramLabel = "FILE", description = "The output of git diff or git format-patch.")
    @Nullable
    Path patch;

    @Option(names = "--head", paramLabel = "COMMIT", description = "The commit whose tree the patch must give.")
    @Nullable
    String head;

    @Option(names = "--patch-sha256", paramLabel = "HEX", description = "The digest that the patch must have.")
    @Nullable
    String patchSha256;

    @Option(
            names = "--repo-name",
            paramLabel = "NAME",
            description = "Bind the result to this name, not to the repository's path.")
    @Nullable
    String repositoryName;

    @Option(names = "--option", paramLabel = "NAME=VALUE", description = "An option of the operation.")
    List<String> options = new ArrayList<>();

    @Option(
            names = "--output",
            paramLabel = "FILE",
            description = "Write the result here, and its artifacts beside it.")
    @Nullable
    Path output;

    @Option(
            names = "--fail-on",
            paramLabel = "LEVEL",
            description = "Fail from this level of added behavior; the default is high.")
    @Nullable
    ReviewLevel failOn;

    @Mixin
    PolicyOption policy = new PolicyOption();

    @Mixin
    SandboxOptions sandbox = new SandboxOptions();

    @Option(names = "--quiet", description = "Print no progress.")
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
