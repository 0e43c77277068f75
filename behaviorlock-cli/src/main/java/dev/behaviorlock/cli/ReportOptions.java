package dev.behaviorlock.cli;

import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.common.files.AtomicFile;
import dev.behaviorlock.engine.Policy;
import dev.behaviorlock.report.RenderOptions;
import dev.behaviorlock.report.ReportFormat;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How a report is written, and what its exit code is. */
final class ReportOptions {
    @Option(names = "--format", paramLabel = "FORMAT")
    @Nullable
    ReportFormat format;

    @Option(names = "--output", paramLabel = "FILE")
    @Nullable
    Path output;

    @Option(names = "--fail-on", paramLabel = "LEVEL")
    @Nullable
    ReviewLevel failOn;

    @Option(names = "--verbose")
    boolean verbose;

    /** Fails before the work is done when its result could not be written, or would replace an input. */
    void check(List<@Nullable Path> inputs) {
        InputGuard.requireSpared(inputs, output);
        if (output != null && !Console.isStandardOutput(output)) {
            AtomicFile.requireReplaceable(output);
        }
    }

    /** Writes the report and returns its exit code. */
    int deliver(Console console, Report report, Policy policy, ReportFormat byDefault) {
        ReviewLevel threshold = Objects.requireNonNullElse(failOn, policy.threshold());
        RenderOptions options = RenderOptions.builder()
                .verbose(verbose)
                .color(console.color() && (output == null || Console.isStandardOutput(output)))
                .threshold(threshold)
                .build();
        String text = Objects.requireNonNullElse(format, byDefault).render(report, options);
        console.deliver(text.getBytes(StandardCharsets.UTF_8), output);
        return report.exitCode(threshold);
    }
}
