package dev.behaviorlock.isolation.tck;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.isolation.Enforcement;
import dev.behaviorlock.api.isolation.EnforcementReport;
import dev.behaviorlock.api.isolation.Input;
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
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Identity, options, the probe, the enforcement report and use from several threads. */
interface ProviderChecks {
    @Test
    default void hasAPlainIdAndAPublicConstructor(Bench bench) throws Exception {
        assertTrue(bench.runner.id().matches("[a-z0-9-]+"), bench.runner.id());
        assertEquals(
                bench.runner.id(),
                bench.runner.getClass().getConstructor().newInstance().id());
    }

    @Test
    default void constructorLoadsNoNativeCodeAndStartsNothing(Bench bench, @TempDir Path directory) throws Exception {
        assertEquals("", SecondJvm.run(directory, "construct", bench.runner.getClass()));
    }

    @Test
    default void refusesAnUnknownOptionAndStaysAsItWas(Bench bench) {
        Optional<Toolchain> before = bench.runner.toolchain();
        assertThrows(RequestRefusedException.class, () -> bench.runner.configure(Map.of("no-such-option", "1")));
        assertEquals(before, bench.runner.toolchain());
    }

    @Test
    default void probeDescribesWhatReallyRuns(Bench bench) throws Exception {
        Toolchain toolchain = bench.toolchain();
        assertEquals(bench.runner.id(), toolchain.backend());
        assertEquals(1, toolchain.traceDialect());
        bench.runner.toolchain().ifPresent(known -> assertEquals(toolchain, known));
        Seen seen = new Trial(bench).command(bench.node(), "--version").run().exited(0);
        assertEquals(
                "v" + Objects.requireNonNull(toolchain.tools().get("node")).version(),
                seen.stdout().strip());
    }

    @Test
    default void reportsAMechanismForEveryRestriction(Bench bench) throws Exception {
        Set<Restriction> all = new TreeSet<>();
        for (var field : Restriction.class.getFields()) {
            all.add((Restriction) field.get(null));
        }
        EnforcementReport ofRun = bench.trial("exit", "0").run().result().enforcement();
        for (EnforcementReport report : List.of(bench.availability.enforcement().orElseThrow(), ofRun)) {
            assertEquals(bench.runner.id(), report.backend());
            assertEquals(IsolationProfile.RESTRICTED, report.profile());
            assertEquals(
                    List.copyOf(all),
                    report.restrictions().stream()
                            .filter(entry -> entry.mechanism().isPresent()
                                    && !entry.declared().isBlank())
                            .map(Enforcement::restriction)
                            .sorted()
                            .toList());
        }
    }

    @Test
    default void keepsParallelRunsApart(Bench bench) throws Exception {
        List<Background<Seen>> runs = IntStream.range(0, 4)
                .mapToObj(i -> new Background<>(() -> bench.trial("list", "/work")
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
            runs.forEach(Background::close);
        }
    }
}
