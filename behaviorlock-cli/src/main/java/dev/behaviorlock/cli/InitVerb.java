package dev.behaviorlock.cli;

import dev.behaviorlock.api.text.Printable;
import dev.behaviorlock.npm.CiService;
import dev.behaviorlock.npm.CiSource;
import dev.behaviorlock.npm.ProjectSetup;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

final class InitVerb extends Verb {
    private static final int LISTED = 10;

    @Parameters(arity = "0..1", paramLabel = "DIR")
    Path directory = Path.of(".");

    @Option(names = "--action", paramLabel = "OWNER/REPOSITORY@COMMIT")
    @Nullable
    String action;

    @Option(names = "--archive", paramLabel = "URL")
    @Nullable
    String archive;

    @Option(names = "--sha256", paramLabel = "CHECKSUM")
    @Nullable
    String sha256;

    @Option(names = "--ci", paramLabel = "SERVICE")
    @Nullable
    CiService service;

    @Option(names = "--owner", paramLabel = "TEAM")
    @Nullable
    String owner;

    @Override
    int run(Console console) {
        ProjectSetup setup = ProjectSetup.write(
                directory, service == null && action != null ? CiService.GITHUB : service, source(), owner);
        console.line("Found in " + setup.root() + ": " + Printable.some(setup.lockfiles(), LISTED));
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
