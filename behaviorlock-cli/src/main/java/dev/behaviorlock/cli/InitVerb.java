package dev.behaviorlock.cli;

import dev.behaviorlock.npm.ProjectSetup;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Write a policy and the GitHub workflows that review this repository's pull requests.",
        footer = """

                A file that exists is left as it is, except that --owner adds rules to CODEOWNERS.

                Example:
                  behaviorlock init --owner @acme/security --action acme/behaviorlock@COMMIT""")
final class InitVerb extends Verb {
    private static final int LISTED = 10;

    @Parameters(
            arity = "0..1",
            paramLabel = "DIR",
            description = "A directory of the repository; by default the current one.")
    Path directory = Path.of(".");

    @Option(
            names = "--action",
            paramLabel = "OWNER/REPOSITORY@COMMIT",
            description = "The copy of BehaviorLock on GitHub that the workflows use.")
    @Nullable
    String action;

    @Option(
            names = "--owner",
            paramLabel = "TEAM",
            description =
                    "The code owner of the lock, the policy and the workflows. With one, a pull request can accept its own findings.")
    @Nullable
    String owner;

    @Override
    int run(Console console) {
        ProjectSetup setup = ProjectSetup.write(directory, action, owner);
        List<String> lockfiles = setup.lockfiles();
        console.line("Found in " + setup.root() + ": "
                + lockfiles.stream().limit(LISTED).collect(Collectors.joining(", "))
                + (lockfiles.size() > LISTED ? " and " + (lockfiles.size() - LISTED) + " more" : ""));
        setup.written().forEach(file -> console.line("Wrote " + setup.root().relativize(file)));
        setup.kept().forEach(file -> console.line("Left " + setup.root().relativize(file) + " as it is"));
        console.line("");
        console.line("Next:");
        setup.nextSteps().forEach(step -> console.line("  - " + step));
        return 0;
    }
}
