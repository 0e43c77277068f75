package dev.behaviorlock.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.behaviorlock.api.isolation.Availability;
import dev.behaviorlock.api.isolation.EnforcementReport;
import dev.behaviorlock.api.isolation.Input;
import dev.behaviorlock.api.isolation.IsolatedRunner;
import dev.behaviorlock.api.isolation.RunOutcome;
import dev.behaviorlock.api.isolation.RunRequest;
import dev.behaviorlock.api.isolation.RunResult;
import dev.behaviorlock.api.isolation.StepResult;
import dev.behaviorlock.api.isolation.Tool;
import dev.behaviorlock.api.isolation.Toolchain;
import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.engine.Driver;
import dev.behaviorlock.engine.Policy;
import dev.behaviorlock.evidence.StoredProfile;
import dev.behaviorlock.npm.BehaviorLock;
import dev.behaviorlock.npm.PackageRef;
import dev.behaviorlock.npm.testing.FixturePackage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** All that a package could notice of one phase's sandbox, as text that is the same on every machine. */
record SandboxFingerprint(int version, Map<String, String> parts) {
    /** Decoy templates, the scripts of the backends, and the classes that lay out their file systems and filters. */
    private static final Pattern SANDBOX_SOURCES = Pattern.compile(
            ".*/src/main/(resources/.*/(decoy/.*|(isolation/.*\\.pl))|java/.*/(SystemFiles|MountArguments|Mounts|SeccompProgram)\\.java)");

    private static final FixturePackage PACKAGE = FixturePackage.named("sample", "1.0.0")
            .script("preinstall", "node index.js")
            .field("bin", "index.js")
            .file("index.js", "module.exports = () => 1;")
            .file("binding.gyp", "{}")
            .bundle(FixturePackage.named("inner", "1.0.0")
                    .script("postinstall", "true")
                    .field("bin", "cli.js")
                    .file("cli.js", ""));

    /** The parser's answer. An obfuscated file gets every persona but the one that {@code asks} names. */
    private static final String LISTING = """
            file\tindex.js\tadded\tjavascript\treached\tcjs
            entry\tindex.js\tmodule\tsample
            entry\tindex.js\tcommand\tsample
            obfuscated\tindex.js
            asks\tmcp\tindex.js
            """;

    /** Captures a package on a backend that runs nothing, and describes what that backend was asked for. */
    static SandboxFingerprint of(Phase phase, Path repository, Path scratch) throws IOException {
        Map<String, String> parts = sources(repository);
        Listening backend = new Listening();
        Path file = scratch.resolve(phase.id() + ".json");
        StoredProfile stored;
        try (BehaviorLock lock = BehaviorLock.builder()
                .environment(Map.of("HOME", scratch.toString()))
                .policy(Policy.builder()
                        .sinkhole(true)
                        .driver(Driver.of("require(process.argv[2])"))
                        .build())
                .runners(List.of(backend))
                .build()) {
            stored = lock.capture(PackageRef.of(PACKAGE.writeTarball(scratch)), phase, file);
        }
        Map<String, String> requested = describe(backend.request);
        requested.replaceAll((name, text) -> {
            String plain = text.replace(PACKAGE.integrity(), "INTEGRITY");
            for (Map.Entry<String, String> decoy : stored.evidence().decoys().entrySet()) {
                plain = plain.replace(decoy.getValue(), decoy.getKey());
            }
            return plain.replaceAll("(?s)BEGIN CERTIFICATE.*END CERTIFICATE", "");
        });
        parts.putAll(requested);
        return new SandboxFingerprint(stored.profile().capture().observationVersion(), parts);
    }

    private static Map<String, String> describe(RunRequest request) {
        Map<String, String> parts = new TreeMap<>();
        for (Input input : request.inputs()) {
            String group = input.path().startsWith("/.behaviorlock/") ? input.path() : "files";
            String text = input.path() + " " + input.kind().name().toLowerCase(Locale.ROOT) + " " + input.mode() + " "
                    + (input.path().endsWith("/authority.jks") ? "" : new String(input.content(), UTF_8));
            parts.merge(group, text, (first, next) -> first + "\n" + next);
        }
        parts.put(
                "steps",
                request.steps().stream()
                        .map(step -> step.directory() + step.command() + new TreeMap<>(step.environment()))
                        .collect(Collectors.joining("\n")));
        parts.put(
                "layout",
                request.capabilities().scratch() + " " + request.capabilities().destinations() + " " + request.grace());
        return parts;
    }

    private static Map<String, String> sources(Path repository) throws IOException {
        Map<String, String> parts = new TreeMap<>();
        List<Path> modules;
        try (Stream<Path> all = Files.list(repository)) {
            modules = all.filter(
                            module -> module.getFileName().toString().matches("behaviorlock-(engine|isolation-.*)"))
                    .sorted()
                    .toList();
        }
        for (Path module : modules) {
            try (Stream<Path> files = Files.walk(module.resolve("src/main"))) {
                for (Path file : files.filter(
                                path -> SANDBOX_SOURCES.matcher(path.toString()).matches())
                        .sorted()
                        .toList()) {
                    parts.merge(file.getFileName().toString(), substance(file), String::concat);
                }
            }
        }
        return parts;
    }

    /** Leaves out comments, and of Java all but its literals and constants, so that a renaming changes nothing. */
    private static String substance(Path source) throws IOException {
        String code = Files.readString(source).replaceAll("(?m)^\\s*(#|//|/?\\*|import ).*\\n", "");
        return source.toString().endsWith(".java")
                ? Pattern.compile("\"[^\"\\n]*\"|\\b(\\d\\w*|[A-Z][A-Z_\\d]+)\\b")
                        .matcher(code)
                        .results()
                        .map(MatchResult::group)
                        .collect(Collectors.joining(" "))
                : code;
    }

    private static final class Listening implements IsolatedRunner {
        private final EnforcementReport enforcement =
                EnforcementReport.builder().backend(id()).build();
        private RunRequest request;

        @Override
        public String id() {
            return "listening";
        }

        @Override
        public Availability probe() {
            Map<String, Tool> tools = Stream.of("node", "npm", "sh")
                    .collect(Collectors.toMap(
                            name -> name,
                            name -> Tool.builder()
                                    .path("/usr/bin/" + name)
                                    .version("22.0.0")
                                    .build()));
            return Availability.usable(
                    Toolchain.builder()
                            .backend(id())
                            .architecture("x86_64")
                            .libc("glibc")
                            .traceDialect(1)
                            .tools(tools)
                            .build(),
                    enforcement);
        }

        @Override
        public RunResult run(RunRequest asked) {
            if (asked.steps().get(0).command().contains("/work/code-diff.cjs")) {
                return RunResult.builder()
                        .outcome(RunOutcome.COMPLETED)
                        .steps(List.of(StepResult.builder().exitCode(0).build()))
                        .stdout(LISTING.getBytes(UTF_8))
                        .enforcement(enforcement)
                        .build();
            }
            request = asked;
            return RunResult.builder()
                    .outcome(RunOutcome.BACKEND_FAILURE)
                    .detail("it only listens")
                    .enforcement(enforcement)
                    .build();
        }
    }
}
