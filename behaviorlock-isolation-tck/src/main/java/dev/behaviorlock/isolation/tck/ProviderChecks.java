package dev.behaviorlock.isolation.tck;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.isolation.Enforcement;
import dev.behaviorlock.api.isolation.EnforcementReport;
import dev.behaviorlock.api.isolation.Input;
import dev.behaviorlock.api.isolation.IsolatedRunner;
import dev.behaviorlock.api.isolation.IsolationProfile;
import dev.behaviorlock.api.isolation.RequestRefusedException;
import dev.behaviorlock.api.isolation.Restriction;
import dev.behaviorlock.api.isolation.Toolchain;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Identity, options, the probe, the enforcement report and use from several threads. */
interface ProviderChecks {
    @Test
    default void hasAPlainIdAndAPublicConstructor(ProbedBackend backend) throws Exception {
        assertTrue(backend.runner.id().matches("[a-z0-9-]+"), backend.runner.id());
        IsolatedRunner fresh = backend.runner.getClass().getConstructor().newInstance();
        assertEquals(backend.runner.id(), fresh.id());
    }

    @Test
    default void constructorLoadsNoNativeCodeAndStartsNothing(ProbedBackend backend, @TempDir Path directory)
            throws Exception {
        assertEquals("", SecondJvm.run(directory, "construct", backend.runner.getClass()));
    }

    @Test
    default void refusesAnUnknownOptionAndStaysAsItWas(ProbedBackend backend) {
        Optional<Toolchain> before = backend.runner.toolchain();
        assertThrows(RequestRefusedException.class, () -> backend.runner.configure(Map.of("no-such-option", "1")));
        assertEquals(before, backend.runner.toolchain());
    }

    @Test
    default void probeDescribesWhatReallyRuns(ProbedBackend backend) throws Exception {
        Toolchain toolchain = backend.toolchain();
        assertEquals(backend.runner.id(), toolchain.backend());
        assertEquals(1, toolchain.traceDialect());
        backend.runner.toolchain().ifPresent(known -> assertEquals(toolchain, known));
        FinishedRun seen = new PlannedRun(backend)
                .command(backend.node(), "--version")
                .run()
                .exited(0);
        assertEquals(
                "v" + Objects.requireNonNull(toolchain.tools().get("node")).version(),
                seen.stdout().strip());
    }

    @Test
    default void reportsAMechanismForEveryRestriction(ProbedBackend backend) throws Exception {
        Set<Restriction> all = new TreeSet<>();
        for (var field : Restriction.class.getFields()) {
            all.add((Restriction) field.get(null));
        }
        EnforcementReport ofRun = backend.plan("exit", "0").run().result().enforcement();
        for (EnforcementReport report :
                List.of(backend.availability.enforcement().orElseThrow(), ofRun)) {
            assertEquals(backend.runner.id(), report.backend());
            assertEquals(IsolationProfile.RESTRICTED, report.profile());
            Stream<Enforcement> enforced = report.restrictions().stream()
                    .filter(row ->
                            row.mechanism().isPresent() && !row.declared().isBlank());
            assertEquals(
                    List.copyOf(all),
                    enforced.map(Enforcement::restriction).sorted().toList());
        }
    }

    @Test
    default void keepsParallelRunsApart(ProbedBackend backend) throws Exception {
        List<BackgroundTask<FinishedRun>> runs = IntStream.range(0, 4)
                .mapToObj(i -> new BackgroundTask<>(() -> backend.plan("list", "/work")
                        .input(Input.directory("/work/only-" + i))
                        .run()))
                .toList();
        try {
            for (int i = 0; i < runs.size(); i++) {
                assertEquals(
                        "only-" + i + ",workloads.js",
                        runs.get(i).get().exited(0).fact("names"));
            }
        } finally {
            runs.forEach(BackgroundTask::close);
        }
    }
}
