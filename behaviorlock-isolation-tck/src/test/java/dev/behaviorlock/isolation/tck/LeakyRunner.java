package dev.behaviorlock.isolation.tck;

import dev.behaviorlock.api.isolation.Availability;
import dev.behaviorlock.api.isolation.EnforcementReport;
import dev.behaviorlock.api.isolation.Input;
import dev.behaviorlock.api.isolation.IsolatedRunner;
import dev.behaviorlock.api.isolation.IsolationProfile;
import dev.behaviorlock.api.isolation.RunOutcome;
import dev.behaviorlock.api.isolation.RunRequest;
import dev.behaviorlock.api.isolation.RunResult;
import dev.behaviorlock.api.isolation.Step;
import dev.behaviorlock.api.isolation.StepResult;
import dev.behaviorlock.api.isolation.Tool;
import dev.behaviorlock.api.isolation.Toolchain;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A backend that isolates nothing: it runs the steps on the host, and takes what they print for the trace. */
public final class LeakyRunner implements IsolatedRunner {
    /** The only workloads that it will run. None floods, signals, or writes outside its own directory. */
    private static final Set<String> INERT = Set.of(
            "exit",
            "read",
            "list",
            "context",
            "identity",
            "devices",
            "tcp",
            "unix",
            "thread",
            "spawn",
            "forge",
            "print",
            "seccomp",
            "untraced",
            "mkdir");

    @Override
    public String id() {
        return "leaky";
    }

    @Override
    public IsolatedRunner configure(Map<String, String> options) {
        return this;
    }

    @Override
    public Availability probe() {
        Path node = Stream.of(System.getenv("PATH").split(":"))
                .map(directory -> Path.of(directory, "node"))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow();
        Toolchain toolchain = Toolchain.builder()
                .backend(id())
                .backendVersion("1")
                .architecture(System.getProperty("os.arch").replace("amd64", "x86_64"))
                .libc("glibc")
                .tracer("none")
                .traceDialect(1)
                .tools(Map.of(
                        "node",
                        Tool.builder().path(node.toString()).version("0").build()))
                .build();
        return Availability.usable(toolchain, report());
    }

    private EnforcementReport report() {
        return EnforcementReport.builder()
                .backend(id())
                .profile(IsolationProfile.RESTRICTED)
                .build();
    }

    @Override
    public RunResult run(RunRequest request) throws InterruptedException {
        try {
            Path work = Files.createTempDirectory("leaky");
            try {
                return runIn(work, request);
            } finally {
                for (String name : HostView.names(work)) {
                    Files.delete(work.resolve(name));
                }
                Files.delete(work);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private RunResult runIn(Path work, RunRequest request) throws IOException, InterruptedException {
        UnaryOperator<String> moved = text -> text.replaceFirst("^/work\\b", work.toString());
        for (Input input : request.inputs()) {
            HostView.open(Files.write(Path.of(moved.apply(input.path())), input.content()));
        }
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        List<StepResult> steps = new ArrayList<>();
        for (Step step : request.steps()) {
            if (step.command().stream().map(word -> word.replace("/bin/", "")).noneMatch(INERT::contains)) {
                throw new IllegalStateException("not to be run on the host: " + step.command());
            }
            Process process = new ProcessBuilder(
                            step.command().stream().map(moved).toList())
                    .redirectErrorStream(true)
                    .start();
            process.getOutputStream().close();
            process.getInputStream().transferTo(printed);
            steps.add(StepResult.builder().exitCode(process.waitFor()).build());
        }
        if (request.traceSink().isPresent()) {
            try (OutputStream sink = request.traceSink().get()) {
                printed.writeTo(sink);
            }
        }
        return RunResult.builder()
                .outcome(RunOutcome.COMPLETED)
                .steps(steps)
                .stdout(printed.toByteArray())
                .enforcement(report())
                .build();
    }
}
