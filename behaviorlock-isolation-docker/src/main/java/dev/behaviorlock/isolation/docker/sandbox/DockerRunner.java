package dev.behaviorlock.isolation.docker.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.behaviorlock.api.isolation.Availability;
import dev.behaviorlock.api.isolation.Capabilities;
import dev.behaviorlock.api.isolation.Feature;
import dev.behaviorlock.api.isolation.IsolatedRunner;
import dev.behaviorlock.api.isolation.IsolationUnavailableException;
import dev.behaviorlock.api.isolation.RequestRefusedException;
import dev.behaviorlock.api.isolation.RunOutcome;
import dev.behaviorlock.api.isolation.RunRequest;
import dev.behaviorlock.api.isolation.RunResult;
import dev.behaviorlock.api.isolation.Step;
import dev.behaviorlock.api.isolation.Toolchain;
import dev.behaviorlock.isolation.docker.engine.DockerEngine;
import dev.behaviorlock.isolation.docker.engine.Endpoint;
import dev.behaviorlock.isolation.docker.image.Image;
import dev.behaviorlock.isolation.support.SetupException;
import dev.behaviorlock.isolation.support.agent.AgentProbe;
import dev.behaviorlock.isolation.support.image.HostImage;
import dev.behaviorlock.isolation.support.image.ImageFacts;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Runs workloads in containers. The option {@code image} names the image, and {@code host} the engine's socket as
 * {@code unix:///PATH}.
 */
public final class DockerRunner implements IsolatedRunner {
    static final String ID = "docker";

    private static final String REMEDY =
            "use an image with node on its PATH, such as that of: behaviorlock runner build";

    private final String reference;
    private final @Nullable String host;
    private @Nullable Image image;
    private @Nullable ResolvedImage resolved;
    private volatile @Nullable Toolchain probed;

    /** Creates one for the default image, on the engine that Docker's client would use. */
    public DockerRunner() {
        this(Image.DEFAULT, null);
    }

    private DockerRunner(String reference, @Nullable String host) {
        this.reference = reference;
        this.host = host;
    }

    @Override
    public String id() {
        return ID;
    }

    @Override
    public int priority() {
        return 100;
    }

    @Override
    public IsolatedRunner configure(Map<String, String> options) {
        for (String name : options.keySet()) {
            if (!name.equals("image") && !name.equals("host")) {
                throw new RequestRefusedException("the docker backend has the options image and host, not " + name);
            }
        }
        String address = options.getOrDefault("host", host);
        if (address != null) {
            try {
                Endpoint.socket(address);
            } catch (SetupException e) {
                throw new RequestRefusedException(e.problem() + "; write unix:///PATH", e);
            }
        }
        return new DockerRunner(Image.checked(options.getOrDefault("image", reference)), address);
    }

    @Override
    public Optional<Toolchain> toolchain() {
        try {
            DockerEngine engine = new DockerEngine(host);
            Image known = image(engine);
            return Optional.ofNullable(probed).or(() -> known.facts().map(facts -> toolchain(engine, known, facts)));
        } catch (SetupException e) {
            return Optional.empty();
        }
    }

    @Override
    public Availability probe() {
        try {
            ResolvedImage ready = resolved();
            Optional<ImageFacts> recorded = ready.image().facts();
            ImageFacts facts = recorded.isPresent() ? recorded.get() : describe(ready);
            Toolchain toolchain = toolchain(ready.engine(), ready.image(), facts);
            RunResult result = SandboxContainer.run(ready, AgentProbe.request(ready.architecture(), facts), true);
            AgentProbe.breach(result, REMEDY).ifPresent(Checks::fail);
            probed = toolchain;
            return Availability.usable(toolchain, result.enforcement());
        } catch (SetupException e) {
            return Availability.unusable(ID, e.problem(), e.remedy());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return Availability.unusable(ID, "the probe was interrupted", "probe again");
        }
    }

    @Override
    public RunResult run(RunRequest request) throws InterruptedException {
        request.requireOffered(ID, Set.of(Feature.READ_ONLY_ROOTS, Feature.GATEWAY));
        try {
            return SandboxContainer.run(resolved(), request, probed != null);
        } catch (SetupException e) {
            throw new IsolationUnavailableException(String.valueOf(e.getMessage()), e);
        }
    }

    /** Asks the image's own Node, in a sandbox, what the image holds. */
    private static ImageFacts describe(ResolvedImage ready) throws InterruptedException {
        Step step = Step.builder()
                .command(List.of(
                        AgentProbe.PERL, "-e", "exec @ARGV or die qq(node: $!)", "node", "-e", HostImage.describer()))
                .directory("/")
                .environment(Map.of("PATH", String.join(":", ready.image().searchPath())))
                .build();
        RunRequest request = RunRequest.builder()
                .steps(List.of(step))
                .capabilities(Capabilities.restricted()
                        .variable("PATH")
                        .processCreation()
                        .build())
                .build();
        RunResult result = SandboxContainer.run(ready, request, false);
        AgentProbe.requireSuccess(
                result,
                result.outcome() == RunOutcome.COMPLETED
                        && result.steps().get(0).exitCode().equals(Optional.of(0)),
                REMEDY);
        return ImageFacts.parse(new String(result.stdout(), UTF_8), "the image's description of itself");
    }

    private static Toolchain toolchain(DockerEngine engine, Image image, ImageFacts facts) {
        return facts.toolchain()
                .backend(ID)
                .backendVersion(engine.version())
                .image(image.id())
                .architecture(ResolvedImage.architectureOf(image).machine())
                .searchPath(image.searchPath())
                .build();
    }

    private synchronized Image image(DockerEngine engine) {
        if (image == null) {
            image = Image.resolve(engine, reference);
        }
        return image;
    }

    private synchronized ResolvedImage resolved() {
        if (resolved == null) {
            DockerEngine engine = new DockerEngine(host);
            resolved = ResolvedImage.of(engine, image(engine));
        }
        return resolved;
    }
}
