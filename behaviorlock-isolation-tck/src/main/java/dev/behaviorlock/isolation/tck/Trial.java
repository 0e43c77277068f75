package dev.behaviorlock.isolation.tck;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.behaviorlock.api.isolation.Capabilities;
import dev.behaviorlock.api.isolation.Input;
import dev.behaviorlock.api.isolation.Limits;
import dev.behaviorlock.api.isolation.RequestRefusedException;
import dev.behaviorlock.api.isolation.RunRequest;
import dev.behaviorlock.api.isolation.RunResult;
import dev.behaviorlock.api.isolation.Step;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** One traced request in the making. It starts with {@code /work}, the workloads and process creation. */
final class Trial {
    private final Bench bench;
    private final List<Step> steps = new ArrayList<>();
    private final List<Input> inputs = new ArrayList<>();
    private final ByteArrayOutputStream trace = new ByteArrayOutputStream();
    private final RunRequest.Builder request =
            RunRequest.builder().traceSink(trace).grace(Duration.ofMillis(100));
    private Capabilities.Builder granted = Capabilities.restricted().processCreation();
    private Limits.Builder limits = Limits.builder();

    Trial(Bench bench) {
        this.bench = bench;
        inputs.add(Input.file(Bench.WORKLOADS, Bench.resource("workloads.js"), 0644));
    }

    Trial then(String... workload) {
        return command(Stream.concat(Stream.of(bench.node(), Bench.WORKLOADS), Stream.of(workload))
                .toArray(String[]::new));
    }

    Trial command(String... command) {
        steps.add(Step.builder().command(List.of(command)).directory("/work").build());
        return this;
    }

    /** Changes the step that was added last. */
    Trial with(UnaryOperator<Step.Builder> change) {
        int last = steps.size() - 1;
        steps.set(last, change.apply(steps.get(last).toBuilder()).build());
        return this;
    }

    Trial input(Input input) {
        inputs.add(input);
        return this;
    }

    /** Replaces process creation with other grants. */
    Trial granting(Capabilities.Builder capabilities) {
        granted = capabilities;
        return this;
    }

    Trial limited(UnaryOperator<Limits.Builder> change) {
        limits = change.apply(limits);
        return this;
    }

    Trial asking(Consumer<RunRequest.Builder> change) {
        change.accept(request);
        return this;
    }

    /** Makes the request. Call it once. */
    RunRequest request() {
        Capabilities capabilities =
                granted.scratch("/work").limits(limits.build()).build();
        return request.steps(steps).inputs(inputs).capabilities(capabilities).build();
    }

    /** Returns, from any thread, whether the trace so far holds the text. */
    boolean hasTraced(String text) {
        return trace.toString(ISO_8859_1).contains(text);
    }

    Seen run() throws InterruptedException {
        return run(request());
    }

    Seen run(RunRequest made) throws InterruptedException {
        RunResult result = bench.runner.run(made);
        return new Seen(result, trace.toString(ISO_8859_1));
    }

    /** Runs it, or gives nothing if the backend does not offer what is granted and so ran nothing. */
    Optional<Seen> runUnlessRefused(RunRequest made) throws InterruptedException {
        try {
            return Optional.of(run(made));
        } catch (RequestRefusedException e) {
            assertFalse(trace.toString(ISO_8859_1).contains(Bench.WORKLOADS), "a refused request ran");
            return Optional.empty();
        }
    }
}
