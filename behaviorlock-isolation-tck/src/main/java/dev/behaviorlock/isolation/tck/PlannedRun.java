package dev.behaviorlock.isolation.tck;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.behaviorlock.api.isolation.Capabilities;
import dev.behaviorlock.api.isolation.Input;
import dev.behaviorlock.api.isolation.Limits;
import dev.behaviorlock.api.isolation.RequestRefusedException;
import dev.behaviorlock.api.isolation.Restriction;
import dev.behaviorlock.api.isolation.RunRequest;
import dev.behaviorlock.api.isolation.Step;
import dev.behaviorlock.api.text.Resources;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One traced request in the making. It starts with {@code /work}, the workloads and process creation. */
final class PlannedRun {
    private final ProbedBackend backend;
    private final List<Step> steps = new ArrayList<>();
    private final List<Input> inputs = new ArrayList<>();
    private final ByteArrayOutputStream trace = new ByteArrayOutputStream();
    private final RunRequest.Builder request =
            RunRequest.builder().traceSink(trace).grace(Duration.ofMillis(100));
    private Capabilities.Builder granted = Capabilities.restricted().processCreation();
    private final Limits.Builder limits = Limits.builder();
    private @Nullable RunRequest made;

    PlannedRun(ProbedBackend backend) {
        this.backend = backend;
        String workloads = Resources.text(PlannedRun.class.getResourceAsStream("workloads.js"));
        inputs.add(Input.file(ProbedBackend.WORKLOADS, workloads.getBytes(UTF_8), 0644));
    }

    PlannedRun then(String... workload) {
        return command(Stream.concat(Stream.of(backend.node(), ProbedBackend.WORKLOADS), Stream.of(workload))
                .toArray(String[]::new));
    }

    PlannedRun command(String... command) {
        steps.add(Step.builder().command(List.of(command)).directory("/work").build());
        return this;
    }

    /** Changes the step that was added last. */
    PlannedRun with(UnaryOperator<Step.Builder> change) {
        int last = steps.size() - 1;
        steps.set(last, change.apply(steps.get(last).toBuilder()).build());
        return this;
    }

    PlannedRun input(Input input) {
        inputs.add(input);
        return this;
    }

    /** Replaces process creation with other grants. */
    PlannedRun granting(Capabilities.Builder capabilities) {
        granted = capabilities;
        return this;
    }

    PlannedRun limited(Consumer<Limits.Builder> change) {
        change.accept(limits);
        return this;
    }

    PlannedRun asking(Consumer<RunRequest.Builder> change) {
        change.accept(request);
        return this;
    }

    /** Returns the request, which can no longer be changed from here on. */
    synchronized RunRequest request() {
        if (made == null) {
            granted.scratch("/work").limits(limits.build());
            made = request.steps(steps)
                    .inputs(inputs)
                    .capabilities(granted.build())
                    .build();
        }
        return made;
    }

    /** Returns, from any thread, whether the trace so far holds the text. */
    boolean hasTraced(String text) {
        return trace.toString(ISO_8859_1).contains(text);
    }

    FinishedRun run() throws InterruptedException {
        return new FinishedRun(backend.runner.run(request()), trace.toString(ISO_8859_1));
    }

    FinishedRun runWithin(Consumer<Limits.Builder> change) throws InterruptedException {
        return limited(change).run();
    }

    /** Asserts that, under these limits, the run is ended for passing one of them. */
    FinishedRun exceeds(Restriction limit, Consumer<Limits.Builder> change) throws InterruptedException {
        return runWithin(change).exceeded(limit);
    }

    /** Runs it, or gives nothing if the backend does not offer what is granted and so ran nothing. */
    Optional<FinishedRun> runUnlessRefused() throws InterruptedException {
        try {
            return Optional.of(run());
        } catch (RequestRefusedException e) {
            assertFalse(hasTraced(ProbedBackend.WORKLOADS), "a refused request ran");
            return Optional.empty();
        }
    }
}
