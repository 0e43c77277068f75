package dev.behaviorlock.isolation.docker.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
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
import dev.behaviorlock.api.isolation.Tool;
import dev.behaviorlock.api.isolation.Toolchain;
import dev.behaviorlock.isolation.docker.engine.DockerEngine;
import dev.behaviorlock.isolation.docker.engine.Endpoint;
import dev.behaviorlock.isolation.docker.engine.EngineException;
import dev.behaviorlock.isolation.docker.engine.EngineJson;
import dev.behaviorlock.isolation.docker.image.Image;
import dev.behaviorlock.isolation.docker.image.ImageBuilder;
import dev.behaviorlock.isolation.support.GuardTrial;
import dev.behaviorlock.isolation.support.Programs;
import dev.behaviorlock.isolation.support.Tracer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Runs workloads in containers. The option {@code image} names the image, and {@code host} the engine's socket as
 * {@code unix:///PATH}.
 */
public final class DockerRunner implements IsolatedRunner {
    static final String ID = "docker";

    /** A step starts as a child of the supervisor, so this is the image's Perl, wherever that is. */
    private static final String PERL = "/proc/self/exe";

    private final String reference;
    private final @Nullable String host;
    private @Nullable Image image;
    private @Nullable ResolvedImage runway;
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
            } catch (EngineException e) {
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
        } catch (EngineException e) {
            return Optional.empty();
        }
    }

    @Override
    public Availability probe() {
        try {
            ResolvedImage ready = runway();
            Optional<JsonNode> recorded = ready.image().facts();
            JsonNode facts = recorded.isPresent() ? recorded.get() : describe(ready);
            Toolchain toolchain = toolchain(ready.engine(), ready.image(), facts);
            if (!Programs.isAtLeast(Programs.version(toolchain.tracer()), Tracer.OLDEST)) {
                throw new EngineException(
                        "the image's " + toolchain.tracer() + " is too old",
                        "use an image with strace " + Tracer.OLDEST + " or later");
            }
            String node = EngineJson.text(facts, "/tools/node/path");
            RunRequest trial =
                    GuardTrial.request(ready.architecture(), PERL, true, List.of(List.of(node, "--eval", "0")));
            RunResult result = new ContainerRun(ready, trial).run(true);
            requireSuccess(result, result.outcome() == RunOutcome.COMPLETED && GuardTrial.succeeded(result));
            String breach = GuardTrial.breach(result);
            Checks.require(breach.isEmpty(), breach);
            probed = toolchain;
            return Availability.usable(toolchain, result.enforcement());
        } catch (EngineException e) {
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
            return new ContainerRun(runway(), request).run(probed != null);
        } catch (EngineException e) {
            throw new IsolationUnavailableException(String.valueOf(e.getMessage()), e);
        }
    }

    /** Asks the image's own Node, in a sandbox, what the image holds. */
    private static JsonNode describe(ResolvedImage ready) throws InterruptedException {
        Step step = Step.builder()
                .command(List.of(PERL, "-e", "exec @ARGV or die qq(node: $!)", "node", "-e", ImageBuilder.describer()))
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
        RunResult result = new ContainerRun(ready, request).run(false);
        requireSuccess(
                result,
                result.outcome() == RunOutcome.COMPLETED
                        && result.steps().get(0).exitCode().equals(Optional.of(0)));
        return EngineJson.read(result.stdout(), "the image's description of itself");
    }

    private static void requireSuccess(RunResult result, boolean succeeded) {
        if (!succeeded) {
            String said = (result.detail() + " " + new String(result.stderr(), UTF_8)).replaceAll("\\p{C}+", " ");
            throw new EngineException(
                    "the probe fails in the image: " + said.strip(),
                    "use an image with node on its PATH, such as that of: behaviorlock runner build");
        }
    }

    private static Toolchain toolchain(DockerEngine engine, Image image, JsonNode facts) {
        Map<String, Tool> tools = new TreeMap<>();
        for (Map.Entry<String, JsonNode> tool : facts.path("tools").properties()) {
            tools.put(
                    tool.getKey(),
                    Tool.builder()
                            .path(EngineJson.text(tool.getValue(), "/path"))
                            .version(EngineJson.text(tool.getValue(), "/version"))
                            .build());
        }
        return Toolchain.builder()
                .backend(ID)
                .backendVersion(engine.version())
                .image(image.id())
                .architecture(ResolvedImage.architectureOf(image).machine())
                .libc(EngineJson.text(facts, "/libc"))
                .tracer(EngineJson.text(facts, "/tracer"))
                .traceDialect(Tracer.DIALECT)
                .searchPath(image.searchPath())
                .tools(tools)
                .build();
    }

    private synchronized Image image(DockerEngine engine) {
        if (image == null) {
            image = Image.resolve(engine, reference);
        }
        return image;
    }

    private synchronized ResolvedImage runway() {
        if (runway == null) {
            DockerEngine engine = new DockerEngine(host);
            runway = ResolvedImage.of(engine, image(engine));
        }
        return runway;
    }
}
