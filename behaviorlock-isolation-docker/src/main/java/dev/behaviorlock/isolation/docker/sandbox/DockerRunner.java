package dev.behaviorlock.isolation.docker.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.behaviorlock.api.isolation.Capabilities;
import dev.behaviorlock.api.isolation.Feature;
import dev.behaviorlock.api.isolation.RequestRefusedException;
import dev.behaviorlock.api.isolation.RunRequest;
import dev.behaviorlock.api.isolation.RunResult;
import dev.behaviorlock.api.isolation.Step;
import dev.behaviorlock.api.isolation.Toolchain;
import dev.behaviorlock.isolation.docker.engine.DockerEngine;
import dev.behaviorlock.isolation.docker.engine.Endpoint;
import dev.behaviorlock.isolation.docker.engine.Ownership;
import dev.behaviorlock.isolation.docker.image.Image;
import dev.behaviorlock.isolation.docker.image.SandboxAccounts;
import dev.behaviorlock.isolation.support.SandboxBackend;
import dev.behaviorlock.isolation.support.SelfTest;
import dev.behaviorlock.isolation.support.SetupException;
import dev.behaviorlock.isolation.support.SystemFacts;
import dev.behaviorlock.isolation.support.agent.Agent;
import dev.behaviorlock.isolation.support.agent.AgentRun;
import dev.behaviorlock.isolation.support.image.HostImage;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs workloads in containers. The option {@code image} names the image, and {@code host} the engine's socket as
 * {@code unix:///PATH}.
 */
public final class DockerRunner extends SandboxBackend {
    static final String ID = "docker";

    private static final String REMEDY =
            "use an image with node on its PATH, such as that of: behaviorlock runner build";

    private final Supplier<DockerEngine> engine;
    private final Supplier<Image> image;

    /** The id of the image that containers are made from, which has the sandbox's accounts. */
    private final Supplier<String> runnable = once(this::prepare);

    /** What an image that was not built here has said of itself. */
    private volatile @Nullable SystemFacts described;

    /** Creates one for the default image, on the engine that Docker's client would use. */
    public DockerRunner() {
        this(Map.of());
    }

    private DockerRunner(Map<String, String> options) {
        super(ID, Set.of(Feature.READ_ONLY_ROOTS, Feature.GATEWAY), options, DockerRunner::new, "image", "host");
        String host = options.get("host");
        if (host != null && !Endpoint.isSocket(host)) {
            throw new RequestRefusedException(
                    "the option host must be a Unix socket of this machine; write unix:///PATH");
        }
        String reference = Image.checked(options.getOrDefault("image", Image.DEFAULT));
        engine = once(() -> new DockerEngine(host));
        image = once(() -> Image.resolve(engine.get(), reference));
    }

    @Override
    public int priority() {
        return 100;
    }

    @Override
    protected Toolchain describe() {
        return facts().toolchain()
                .backend(ID)
                .backendVersion(engine.get().version())
                .image(image.get().id())
                .architecture(image.get().processor().machine())
                .searchPath(image.get().searchPath())
                .build();
    }

    private SystemFacts facts() {
        return image.get()
                .facts()
                .or(() -> Optional.ofNullable(described))
                .orElseThrow(() -> new SetupException("the image has not described itself", "probe the backend"));
    }

    @Override
    protected RunResult selfTest() throws InterruptedException {
        if (image.get().facts().isEmpty()) {
            described = askImage();
        }
        return SelfTest.check(execute(Agent.selfTest(image.get().processor(), facts()), true), REMEDY);
    }

    /** Asks the image's own Node, in a sandbox, what the image holds. */
    private SystemFacts askImage() throws InterruptedException {
        Step step = Step.builder()
                .command(List.of(
                        Agent.PERL, "-e", "exec @ARGV or die qq(node: $!)", "node", "-e", HostImage.describer()))
                .environment(Map.of("PATH", String.join(":", image.get().searchPath())))
                .build();
        Capabilities granted =
                Capabilities.restricted().variable("PATH").processCreation().build();
        RunResult result = execute(
                RunRequest.builder().steps(List.of(step)).capabilities(granted).build(), false);
        SelfTest.requireSuccess(result, 0, REMEDY);
        return SystemFacts.read(new String(result.stdout(), UTF_8), "the image's description of itself");
    }

    @Override
    protected RunResult execute(RunRequest request, boolean probed) throws InterruptedException {

        AgentRun run =
                new AgentRun(image.get().processor(), request, image.get().searchPath());
        String imageId = runnable.get();
        String condition = engine.get().isPodman() ? "podman" : "";
        return run.in(
                () -> new SandboxContainer(engine.get(), imageId, run),
                SandboxContainer.ENFORCEMENT.report(request.capabilities(), probed, condition));
    }

    /** Refuses an image or an engine that cannot hold a sandbox, and returns the image to make containers from. */
    private String prepare() {
        Set<String> volumes = image.get().volumes();
        if (!volumes.isEmpty()) {
            throw new SetupException(
                    "the image declares the volumes " + volumes + ", which would be writable on the host",
                    "use an image without VOLUME");
        }
        engine.get().requireLimits();
        Ownership.sweep(engine.get());
        return SandboxAccounts.addTo(engine.get(), image.get());
    }
}
