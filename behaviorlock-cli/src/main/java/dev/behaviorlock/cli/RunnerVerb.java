package dev.behaviorlock.cli;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.common.files.AtomicFile;
import dev.behaviorlock.isolation.docker.RunnerImages;
import dev.behaviorlock.isolation.docker.RunnerImages.Contents;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "runner",
        description = "Build the Docker backend's image from this machine's files, or list what an image holds.",
        sortOptions = false,
        footer = {
            "",
            "Examples:",
            "  behaviorlock runner build",
            "  behaviorlock runner build --minimal",
            "  behaviorlock runner inventory --minimal --output runner.cdx.json"
        })
final class RunnerVerb extends Verb {
    @Parameters(paramLabel = "ACTION", description = "build prints the image's id; inventory writes a CycloneDX SBOM.")
    Action action = Action.BUILD;

    @Option(names = "--minimal", description = "The image with no shell and no package manager.")
    boolean minimal;

    @Option(names = "--no-compilers", description = "Build without the compilers, make and Python.")
    boolean noCompilers;

    @Option(
            names = "--runner",
            paramLabel = "IMAGE",
            description = "The tag to build, or the image to list, instead of the usual one.")
    @Nullable
    String image;

    @Option(names = "--output", paramLabel = "FILE", description = "Write the inventory here.")
    @Nullable
    Path output;

    enum Action {
        BUILD,
        INVENTORY
    }

    @Override
    int run(Console console) {
        if (action == Action.BUILD ? output != null : noCompilers) {
            throw new BehaviorLockException("--output is for runner inventory, and --no-compilers for runner build");
        }
        if (output != null && !Console.isStandardOutput(output)) {
            AtomicFile.requireReplaceable(output);
        }
        Contents contents = minimal ? Contents.MINIMAL : noCompilers ? Contents.TOOLS : Contents.COMPILERS;
        String name = image != null ? image : contents.defaultTag();
        RunnerImages images = RunnerImages.ofDefaultEngine();
        if (action == Action.INVENTORY) {
            console.deliver(images.inventory(name), output);
            return 0;
        }
        try {
            console.err().println("Building the runner image from this machine's files");
            console.line(images.build(contents, name));
            return 0;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new BehaviorLockException("the build was interrupted; run it again", e);
        }
    }
}
