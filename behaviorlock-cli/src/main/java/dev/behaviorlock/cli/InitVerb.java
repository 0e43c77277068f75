package dev.behaviorlock.cli;

import dev.behaviorlock.npm.CiService;
import dev.behaviorlock.npm.CiSource;
import dev.behaviorlock.npm.ProjectSetup;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Write a policy and the GitHub or GitLab jobs that review this repository's pull requests.",
        footer = """

                A file that exists is left as it is, except that --owner adds rules to CODEOWNERS.
                Without --action and --archive, CI gets the release that you are running.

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

    @Option(names = "--archive", paramLabel = "URL", description = "The release archive that CI downloads.")
    @Nullable
    String archive;

    @Option(names = "--sha256", paramLabel = "CHECKSUM", description = "That archive's checksum.")
    @Nullable
    String sha256;

    @Option(names = "--ci", paramLabel = "SERVICE", description = "github or gitlab; by default the repository's own.")
    @Nullable
    CiService service;

    @Option(
            names = "--owner",
            paramLabel = "TEAM",
            description =
                    "The code owner of the lock, the policy and the workflows. With one, a pull request can accept its own findings.")
    @Nullable
    String owner;

    @Override
    int run(Console console) {
        ProjectSetup setup = ProjectSetup.write(
                directory, service == null && action != null ? CiService.GITHUB : service, source(), owner);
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

    /** The launcher sets these properties where the build knows its address. Another copy's action never gets our archive. */
    private CiSource source() {
        String ours = System.getProperty("behaviorlock.action");
        return action == null && archive == null && sha256 == null
                ? new CiSource(
                        ours, System.getProperty("behaviorlock.archive"), System.getProperty("behaviorlock.sha256"))
                : new CiSource(action == null ? ours : action, archive, sha256);
    }
}
