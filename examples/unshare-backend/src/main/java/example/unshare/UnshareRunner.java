package example.unshare;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.behaviorlock.api.isolation.Availability;
import dev.behaviorlock.api.isolation.Capabilities;
import dev.behaviorlock.api.isolation.IsolatedRunner;
import dev.behaviorlock.api.isolation.IsolationUnavailableException;
import dev.behaviorlock.api.isolation.RequestRefusedException;
import dev.behaviorlock.api.isolation.RunOutcome;
import dev.behaviorlock.api.isolation.RunRequest;
import dev.behaviorlock.api.isolation.RunResult;
import dev.behaviorlock.api.isolation.Step;
import dev.behaviorlock.api.isolation.Tool;
import dev.behaviorlock.api.isolation.Toolchain;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Isolates with util-linux {@code unshare}. It offers none of the optional features. */
public final class UnshareRunner implements IsolatedRunner {
    static final String ID = "unshare";

    private static final String REMEDY = "Use Linux 5.14 or later on x86_64 with unprivileged user namespaces, and"
            + " install util-linux, strace, perl, and Node.js and npm under /usr.";

    private static final String OWN_PATHS = "/|/(usr|bin|sbin|lib|lib64|proc|etc|dev(?!/shm$))(/.*)?";
    private static final List<String> SEARCH_PATH = List.of("/usr/local/bin", "/usr/bin", "/bin");

    private final Path programs;

    /** For {@link java.util.ServiceLoader}. */
    public UnshareRunner() {
        this(Path.of("/usr/bin"));
    }

    UnshareRunner(Path programs) {
        this.programs = programs;
    }

    @Override
    public String id() {
        return ID;
    }

    @Override
    public int priority() {
        return 10;
    }

    @Override
    public Availability probe() {
        Step describe = Step.builder()
                .command(List.of("/bin/sh", "-c", Launch.resource("describe.sh")))
                .directory("/")
                .environment(Map.of("PATH", String.join(":", SEARCH_PATH)))
                .build();
        Capabilities granted =
                Capabilities.restricted().variable("PATH").processCreation().build();
        try {
            RunResult result = run(RunRequest.builder()
                    .steps(List.of(describe))
                    .capabilities(granted)
                    .build());
            if (result.outcome() != RunOutcome.COMPLETED
                    || result.steps().get(0).exitCode().orElse(-1) != 0) {
                String said = result.detail() + new String(result.stderr(), UTF_8).strip();
                return Availability.unusable(ID, "the tools do not run in the sandbox: " + said, REMEDY);
            }
            return Availability.usable(
                    toolchainOf(new String(result.stdout(), UTF_8).lines().toList()), result.enforcement());
        } catch (IsolationUnavailableException e) {
            return Availability.unusable(
                    ID, String.valueOf(Objects.requireNonNull(e.getCause()).getMessage()), REMEDY);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return Availability.unusable(ID, "the probe was interrupted", "Try again.");
        }
    }

    private static Toolchain toolchainOf(List<String> lines) {
        return Toolchain.builder()
                .backend(ID)
                .backendVersion(lines.get(0))
                .tracer("strace " + lines.get(1))
                .libc(lines.get(2))
                .architecture("x86_64")
                .traceDialect(1)
                .searchPath(SEARCH_PATH)
                .tools(Map.of(
                        "node",
                                Tool.builder()
                                        .path(lines.get(3))
                                        .version(lines.get(4))
                                        .build(),
                        "npm",
                                Tool.builder()
                                        .path(lines.get(5))
                                        .version(lines.get(6))
                                        .build(),
                        "sh", Tool.builder().path(lines.get(7)).build()))
                .build();
    }

    @Override
    public RunResult run(RunRequest request) throws InterruptedException {
        request.requireOffered(ID, Set.of());
        refuseOwnPaths(request.capabilities());
        try (Sandbox sandbox = new Sandbox(request, Launch.start(programs))) {
            return sandbox.run();
        } catch (IOException e) {
            throw new IsolationUnavailableException("unshare started no sandbox: " + e.getMessage() + ". " + REMEDY, e);
        }
    }

    private static void refuseOwnPaths(Capabilities granted) {
        for (String path : granted.scratch()) {
            if (path.matches("(?s)" + OWN_PATHS)) {
                throw new RequestRefusedException(path + " is the sandbox's own; move that scratch directory");
            }
        }
    }
}
