package dev.behaviorlock.cli;

import dev.behaviorlock.engine.Policy;
import dev.behaviorlock.npm.BehaviorLock;
import dev.behaviorlock.npm.PackageRef;
import dev.behaviorlock.report.ReportFormat;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "inspect",
        description = "Report all that one package does, to decide on a new dependency.",
        sortOptions = false,
        footer = {"", "Examples:", "  behaviorlock inspect core-js@3.1.0", "  behaviorlock inspect esbuild"})
final class InspectVerb extends Verb {
    private static final Pattern BARE_NAME =
            Pattern.compile("(?!.*\\.(?:tgz|tar|tar\\.gz)$)(?:@[\\w.-]+/)?\\w[\\w.-]*");

    @Parameters(
            paramLabel = "PACKAGE",
            description = "name@exact.version, a .tgz, a directory, or a name for its latest release.")
    String name = "";

    @Option(names = "--keep", paramLabel = "DIR", description = "Leave the profiles and their evidence here.")
    @Nullable
    Path keep;

    @Mixin
    ReportOptions report = new ReportOptions();

    @Mixin
    RunOptions run = new RunOptions();

    @Mixin
    DriverOption driver = new DriverOption();

    @Override
    int run(Console console) {
        boolean latest = BARE_NAME.matcher(name).matches() && !Files.isDirectory(Path.of(name));
        Optional<PackageRef> given = latest ? Optional.empty() : Optional.of(PackageRef.parse(name));
        Policy policy = driver.policy(run);
        report.check(Arrays.asList(given.flatMap(PackageRef::path).orElse(null), run.policy.file, driver.file));
        try (BehaviorLock lock =
                run.builder(console, policy, given.stream().toList()).build()) {
            PackageRef ref = given.orElseGet(() -> lock.latest(name));
            return report.deliver(
                    console, keep == null ? lock.inspect(ref) : lock.inspect(ref, keep), policy, ReportFormat.TEXT);
        }
    }
}
