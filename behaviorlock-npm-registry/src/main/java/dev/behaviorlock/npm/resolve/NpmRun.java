package dev.behaviorlock.npm.resolve;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.FailureReason;
import dev.behaviorlock.api.isolation.Capabilities;
import dev.behaviorlock.api.isolation.Input;
import dev.behaviorlock.api.isolation.Limits;
import dev.behaviorlock.api.isolation.RunOutcome;
import dev.behaviorlock.api.isolation.RunRequest;
import dev.behaviorlock.api.isolation.RunResult;
import dev.behaviorlock.api.isolation.Step;
import dev.behaviorlock.api.isolation.Tool;
import dev.behaviorlock.api.isolation.Toolchain;
import dev.behaviorlock.api.text.Resources;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.common.json.JsonException;
import dev.behaviorlock.npm.manifest.NpmJson;
import dev.behaviorlock.npm.registry.Release;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The sandboxed {@code npm install --package-lock-only}: its request, and the lockfile or error that comes of it. */
final class NpmRun {
    private static final String WORK = "/work";
    private static final String HOME = "/home/runner";
    private static final String LOCKFILE = WORK + "/package-lock.json";
    private static final long MAX_LOCKFILE = 64L << 20;
    private static final Duration WALL_TIME = Duration.ofMinutes(10);
    private static final int MAX_QUOTED = 300;

    static RunRequest request(
            Toolchain toolchain, Release subject, Relay relay, @Nullable Instant before, boolean legacyPeers) {
        List<String> command = new ArrayList<>(List.of(
                tool(toolchain, "node", subject),
                tool(toolchain, "npm", subject),
                "install",
                "--package-lock-only",
                "--ignore-scripts",
                // A peer conflict or a foreign platform is the user's to judge, and no reason to observe nothing.
                "--force",
                "--registry=" + Relay.ADDRESS,
                "--cache=/tmp/npm",
                "--globalconfig=" + HOME + "/npmrc"));
        command.addAll(Resources.words(NpmRun.class.getResourceAsStream("npm-options.txt")));
        command.add("--legacy-peer-deps=" + legacyPeers);
        if (before != null) {
            command.add("--before=" + before.truncatedTo(ChronoUnit.MILLIS));
        }
        Map<String, String> environment = Map.of("HOME", HOME, "PATH", String.join(":", toolchain.searchPath()));
        Capabilities.Builder capabilities = Capabilities.application()
                .scratch(WORK)
                .scratch(HOME)
                .scratch("/tmp")
                .destination(Relay.DESTINATION)
                .limits(Limits.builder()
                        .wallTime(WALL_TIME)
                        .outputBytes(MAX_LOCKFILE)
                        .build());
        environment.keySet().forEach(capabilities::variable);
        byte[] project = Json.writeLine(Map.of(
                "dependencies", Map.of(subject.name(), "npm:" + RedactedRegistry.SUBJECT + "@" + subject.version())));
        return RunRequest.builder()
                .steps(List.of(Step.builder()
                        .command(command)
                        .directory(WORK)
                        .environment(environment)
                        .build()))
                .inputs(List.of(Input.file(WORK + "/package.json", project, 0644)))
                .outputs(Map.of(LOCKFILE, MAX_LOCKFILE))
                .capabilities(capabilities.build())
                .gateway(relay)
                .build();
    }

    /** Returns the lockfile's {@code packages}. */
    static Map<String, Object> packages(RunResult result, Release subject) {
        if (result.outcome() != RunOutcome.COMPLETED) {
            throw failure(
                    FailureReason.INCOMPLETE_RUN, subject, "npm did not finish (" + result.detail() + "); try again");
        }
        if (result.steps().get(0).exitCode().orElse(-1) != 0 || result.outputs().isEmpty()) {
            throw failure(subject, explain(result));
        }
        try {
            return NpmJson.object(NpmJson.parse(result.outputs().get(0).content(), "package-lock.json"), "packages");
        } catch (JsonException e) {
            throw failure(subject, "npm wrote an unreadable lockfile (" + e.getMessage() + "); update npm");
        }
    }

    static BehaviorLockException failure(Release subject, String reason) {
        return failure(FailureReason.UNRESOLVABLE, subject, reason);
    }

    private static BehaviorLockException failure(FailureReason kind, Release subject, String reason) {
        return new BehaviorLockException(kind, "cannot resolve the dependencies of " + subject.label() + ": " + reason);
    }

    private static String explain(RunResult result) {
        Map<String, Object> error;
        try {
            error = NpmJson.object(NpmJson.parse(result.stdout(), "npm's output"), "error");
        } catch (JsonException e) {
            error = Map.of();
        }
        String summary = NpmJson.string(error, "summary");
        int address = summary.indexOf(Relay.ADDRESS);
        if (NpmJson.string(error, "code").equals("E404") && address >= 0) {
            String name = summary.substring(address + Relay.ADDRESS.length()).split("\\s", -1)[0];
            return "the registry does not have " + name.replace("%2f", "/")
                    + "; if it is private, check its scope's registry and token in .npmrc";
        }
        String said = (summary.isEmpty() ? new String(result.stderr(), StandardCharsets.UTF_8) : summary)
                .strip()
                .replaceAll("\\s+", " ");
        return "npm says '" + said.substring(0, Math.min(said.length(), MAX_QUOTED))
                + "'; check that npm itself can install it";
    }

    private static String tool(Toolchain toolchain, String name, Release subject) {
        Tool tool = toolchain.tools().get(name);
        if (tool == null) {
            throw failure(
                    FailureReason.NO_ISOLATION,
                    subject,
                    "the sandbox has no " + name + "; install Node.js with npm 7 or later");
        }
        return tool.path();
    }
}
