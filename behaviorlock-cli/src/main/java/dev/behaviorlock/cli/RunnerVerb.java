package dev.behaviorlock.cli;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.common.files.AtomicFile;
import dev.behaviorlock.isolation.docker.RunnerImages;
import dev.behaviorlock.isolation.docker.RunnerImages.Contents;
import dev.behaviorlock.isolation.vm.guest.GuestStore;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

final class RunnerVerb extends Verb {
    @Parameters(paramLabel = "ACTION")
    Action action = Action.BUILD;

    @Option(names = "--backend", paramLabel = "ID")
    ImageBackend backend = ImageBackend.DOCKER;

    @Option(names = "--backend-option", paramLabel = "NAME=VALUE")
    Map<String, String> options = new LinkedHashMap<>();

    @Option(names = "--minimal")
    boolean minimal;

    @Option(names = "--no-compilers")
    boolean noCompilers;

    @Option(names = "--runner", paramLabel = "IMAGE")
    @Nullable
    String image;

    @Option(names = "--kernel", paramLabel = "FILE")
    List<Path> kernel = new ArrayList<>();

    @Option(names = "--output", paramLabel = "FILE")
    @Nullable
    Path output;

    enum ImageBackend {
        DOCKER,
        VM
    }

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
        if (backend == ImageBackend.VM ? action == Action.INVENTORY : !kernel.isEmpty()) {
            throw new BehaviorLockException("--kernel is for --backend vm, and runner inventory for docker");
        }
        try {
            return backend == ImageBackend.VM ? buildGuest(console) : useDocker(console);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new BehaviorLockException("the build was interrupted; run it again", e);
        }
    }

    private int useDocker(Console console) throws InterruptedException {
        Contents contents = minimal ? Contents.MINIMAL : noCompilers ? Contents.TOOLS : Contents.COMPILERS;
        String name = image != null ? image : contents.defaultTag();
        RunnerImages images = new RunnerImages(option("host"));
        if (action == Action.INVENTORY) {
            console.deliver(images.inventory(name), output);
        } else {
            console.err().println("Building the runner image from this machine's files");
            console.line(images.build(contents, name));
        }
        return 0;
    }

    private int buildGuest(Console console) throws InterruptedException {
        // A guest is the same under every accelerator, so the option that a diff needs may stay on the line.
        options.remove("accel");
        GuestStore guests = new GuestStore(option("directory"));
        String name = image != null ? image : minimal ? GuestStore.MINIMAL : GuestStore.DEFAULT;
        console.err().println("Building the guest from this machine's files and the distribution's kernel");
        console.line(guests.build(name, !minimal, !minimal && !noCompilers, kernel));
        return 0;
    }

    /** Returns the value of the only option that the backend's images have. */
    private @Nullable String option(String name) {
        if (!Set.of(name).containsAll(options.keySet())) {
            throw new BehaviorLockException("here --backend-option takes only " + name + ", not " + options.keySet());
        }
        return options.get(name);
    }
}
