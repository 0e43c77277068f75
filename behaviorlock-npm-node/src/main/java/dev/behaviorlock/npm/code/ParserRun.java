package dev.behaviorlock.npm.code;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.FailureReason;
import dev.behaviorlock.api.io.Sha256;
import dev.behaviorlock.api.isolation.Capabilities;
import dev.behaviorlock.api.isolation.Input;
import dev.behaviorlock.api.isolation.Limits;
import dev.behaviorlock.api.isolation.RunOutcome;
import dev.behaviorlock.api.isolation.RunRequest;
import dev.behaviorlock.api.isolation.RunResult;
import dev.behaviorlock.api.isolation.Step;
import dev.behaviorlock.api.isolation.Tool;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.engine.run.Sandbox;
import dev.behaviorlock.npm.install.TreePackage;
import dev.behaviorlock.rules.Rules;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The sandboxed run of our script and its parser, which read a package's files and run none of them. */
final class ParserRun {
    private static final List<String> CREDENTIAL_LOCATIONS = patternsOf("BL100");
    private static final List<String> SECRET_VARIABLES = patternsOf("BL101");
    private static final String WORK = "/work";
    private static final long MAX_FILE_BYTES = 128L << 20;
    private static final long MAX_PACKED_BYTES = 512L << 20;
    private static final int MAX_QUOTED = 300;

    /** Changes whenever the scripts, the parser or the lists do. */
    static final String DIGEST = Sha256.ofFields(
                    Stream.of(ReaderScripts.identity(), CREDENTIAL_LOCATIONS.stream(), SECRET_VARIABLES.stream())
                            .flatMap(texts -> texts)
                            .toList())
            .hex();

    private final TreePackage subject;
    private final List<ComparedFile> files;
    private final @Nullable TreePackage other;
    private final Extent extent;
    private long packedBytes;

    ParserRun(TreePackage subject, List<ComparedFile> files, @Nullable TreePackage other, Extent extent) {
        this.subject = subject;
        this.files = files;
        this.other = other;
        this.extent = extent;
    }

    /**
     * Returns the listing's lines, but for the first and those about foreign code, and after them the driver's work.
     *
     * @param directory where the input is put together, which must not exist yet
     */
    String read(Sandbox sandbox, Path directory) throws IOException {
        Tool node = sandbox.toolchain().tools().get("node");
        if (node == null) {
            throw failure("the sandbox has no node; install Node.js");
        }
        writeInput(directory);
        RunResult result = sandbox.run(request(node, directory));
        if (result.outcome() != RunOutcome.COMPLETED) {
            throw failure("the parser did not finish (" + result.detail() + "); try again");
        }
        if (result.steps().get(0).exitCode().orElse(-1) != 0) {
            String said =
                    new String(result.stderr(), StandardCharsets.UTF_8).strip().replaceAll("\\s+", " ");
            throw failure("the parser failed with '" + said.substring(0, Math.min(said.length(), MAX_QUOTED))
                    + "'; check that the sandbox's Node.js is version 18 or later");
        }
        return new String(result.stdout(), StandardCharsets.UTF_8);
    }

    private void writeInput(Path directory) throws IOException {
        Files.createDirectory(directory);
        Map<String, Object> index = new HashMap<>(Map.of(
                "name",
                subject.name(),
                "versions",
                List.of(subject.version(), (other == null ? subject : other).version()),
                "commands",
                subject.manifest().shippedBins(),
                "wide",
                extent.wide(),
                "credentialLocations",
                CREDENTIAL_LOCATIONS,
                "secretVariables",
                SECRET_VARIABLES,
                "files",
                pack(directory)));
        if (extent.places() != null) {
            index.put("places", extent.places());
        }
        Files.write(directory.resolve("index.json"), Json.writeLine(index));
    }

    /** Writes what may be code into one file, which is much quicker to place in a sandbox than thousands. */
    private List<Map<String, Object>> pack(Path directory) throws IOException {
        Map<String, Map<String, Object>> index = new LinkedHashMap<>();
        files.forEach(file -> index.put(file.path(), new HashMap<>()));
        List<ComparedFile> scriptsFirst = new ArrayList<>(files);
        scriptsFirst.sort(Comparator.comparing(ComparedFile::kind));
        try (OutputStream contents = Files.newOutputStream(directory.resolve("contents"))) {
            for (ComparedFile file : scriptsFirst) {
                Map<String, Object> entry = new HashMap<>(Map.of(
                        "path", file.path(),
                        "change", file.change(),
                        "kind", file.kind().word(),
                        "role", file.roleUnlessLoaded()));
                List<Long> now = append(file.path(), file.now(), contents);
                List<Long> then = file.same() ? now : append(file.path(), file.then(), contents);
                if (now != null) {
                    entry.put("now", now);
                }
                if (then != null) {
                    entry.put("then", then);
                }
                index.put(file.path(), entry);
            }
        }
        return List.copyOf(index.values());
    }

    /** Returns the content's offset and length, or null if it is left out. */
    private @Nullable List<Long> append(String path, ComparedFile.@Nullable Stored stored, OutputStream contents)
            throws IOException {
        if (stored == null
                || stored.kind().isForeign()
                || (stored.kind() == ContentKind.JSON && !path.endsWith(ComparedFile.MANIFEST))) {
            return null;
        }
        long size = Files.size(stored.file());
        if (size > MAX_FILE_BYTES || (packedBytes + size > MAX_PACKED_BYTES && !path.equals(ComparedFile.MANIFEST))) {
            return null;
        }
        long offset = packedBytes;
        packedBytes += Files.copy(stored.file(), contents);
        return List.of(offset, size);
    }

    private RunRequest request(Tool node, Path directory) {
        List<Input> inputs = new ArrayList<>(List.of(Input.tree(WORK + "/input", directory)));
        inputs.addAll(ReaderScripts.all(WORK + "/"));
        List<String> command = List.of(
                node.path(),
                "--max-old-space-size=3072",
                // Nearly all of a syntax tree lives on, so collecting early, or on several threads, only costs time.
                "--min-semi-space-size=16",
                "--initial-old-space-size=1024",
                "--single-threaded-gc",
                // The parser is recursive, and inlining it takes the compiler longer than it saves.
                "--no-turbo-inlining",
                WORK + "/code-diff.cjs",
                WORK + "/input");
        return RunRequest.builder()
                .steps(List.of(Step.builder().command(command).directory(WORK).build()))
                .inputs(inputs)
                .capabilities(Capabilities.application()
                        .scratch(WORK)
                        .limits(Limits.builder()
                                .wallTime(Duration.ofMinutes(10))
                                .outputBytes(256L << 20)
                                .build())
                        .build())
                .build();
    }

    private BehaviorLockException failure(String reason) {
        return new BehaviorLockException(
                FailureReason.INCOMPLETE_RUN,
                "cannot compare the code of " + subject.name() + "@" + subject.version() + ": " + reason);
    }

    private static List<String> patternsOf(String rule) {
        return Rules.standard().all().stream()
                .filter(each -> each.id().toString().equals(rule))
                .flatMap(each -> each.patterns().stream())
                .toList();
    }
}
