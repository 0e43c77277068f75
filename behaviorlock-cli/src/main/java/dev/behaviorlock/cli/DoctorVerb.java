package dev.behaviorlock.cli;

import dev.behaviorlock.api.isolation.Availability;
import dev.behaviorlock.api.isolation.Enforcement;
import dev.behaviorlock.npm.BehaviorLock;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Mixin;

final class DoctorVerb extends Verb {
    @Mixin
    PolicyOption policy = new PolicyOption();

    @Mixin
    SandboxOptions sandbox = new SandboxOptions();

    @Override
    int run(Console console) {
        try (BehaviorLock lock = BehaviorLock.builder()
                .policy(sandbox.applyTo(policy.read()))
                .environment(console.environment())
                .build()) {
            List<Availability> backends = lock.doctor();
            Optional<Availability> selected =
                    backends.stream().filter(Availability::isUsable).findFirst();
            // The fail-closed backend is news only when it is the one that answers.
            backends.stream()
                    .filter(backend -> selected.isEmpty() || !backend.backend().equals("unavailable"))
                    .forEach(backend -> describe(console, backend));
            console.line(selected.map(backend -> "Packages will run in " + backend.backend() + ".")
                    .orElse("No backend is usable, so no package will run."));
            return selected.isPresent() ? 0 : Cli.FAILED;
        }
    }

    private static void describe(Console console, Availability backend) {
        console.line(backend.backend() + (backend.isUsable() ? ": usable" : ": not usable"));
        if (!backend.isUsable()) {
            console.line("  cause:  " + backend.cause());
            console.line("  remedy: " + backend.remedy());
        }
        backend.toolchain().ifPresent(toolchain -> {
            console.line("  version %s, %s, %s, %s"
                    .formatted(
                            toolchain.backendVersion(),
                            toolchain.tracer(),
                            toolchain.architecture(),
                            toolchain.libc()));
            toolchain.image().ifPresent(image -> console.line("  image " + image));
            toolchain
                    .tools()
                    .forEach((name, tool) ->
                            console.line("  " + (name + " " + tool.version()).strip() + " at " + tool.path()));
        });
        backend.enforcement().ifPresent(report -> report.restrictions().forEach(entry -> describe(console, entry)));
        console.line("");
    }

    private static void describe(Console console, Enforcement entry) {
        console.line("  " + entry.restriction());
        console.line("    declared: " + entry.declared());
        console.line("    enforced: " + entry.mechanism().orElse("no"));
        entry.assumptions().forEach(assumption -> console.line("    assumed:  " + assumption));
        console.line("    tested:   " + (entry.tested() ? "yes, on this host" : "no"));
    }
}
