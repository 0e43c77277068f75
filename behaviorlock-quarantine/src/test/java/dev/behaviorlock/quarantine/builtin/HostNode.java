package dev.behaviorlock.quarantine.builtin;

import dev.behaviorlock.api.Digest;
import dev.behaviorlock.api.isolation.EnforcementReport;
import dev.behaviorlock.api.isolation.IsolationProfile;
import dev.behaviorlock.api.isolation.RunOutcome;
import dev.behaviorlock.api.isolation.RunResult;
import dev.behaviorlock.api.isolation.StepResult;
import dev.behaviorlock.git.ObjectFormat;
import dev.behaviorlock.quarantine.fixture.Repo;
import dev.behaviorlock.quarantine.operation.Bounds;
import dev.behaviorlock.quarantine.operation.NodeProgram;
import dev.behaviorlock.quarantine.operation.Observation;
import dev.behaviorlock.quarantine.operation.Operation;
import dev.behaviorlock.quarantine.operation.OperationContext;
import dev.behaviorlock.quarantine.operation.Outcome;
import dev.behaviorlock.quarantine.source.DirectoryReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** Runs our own scripts on the host's Node, so that many small cases need no sandbox each. No input is executed. */
record HostNode(Path temp, Map<String, String> options) implements OperationContext {
    static Outcome run(Operation operation, Path temp, Map<String, byte[]> files, Map<String, String> options) {
        try {
            Path root = Files.createTempDirectory(temp, "case");
            for (Map.Entry<String, byte[]> file : files.entrySet()) {
                Path path = root.resolve("work").resolve(file.getKey());
                Files.createDirectories(path.getParent());
                Files.write(path, file.getValue());
            }
            return operation.run(new HostNode(root, options));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public SortedMap<String, Digest> files() {
        SortedMap<String, Digest> files = new TreeMap<>();
        DirectoryReader.read(
                        temp.resolve("work"),
                        ObjectFormat.SHA1,
                        Bounds.builder().build(),
                        path -> false)
                .files()
                .forEach(
                        (path, file) -> files.put(path, Digest.of(file.content().get())));
        return files;
    }

    @Override
    public RunResult run(NodeProgram program) {
        Repo scripts = new Repo(temp);
        program.scripts().forEach(scripts::write);
        List<String> command = new ArrayList<>(List.of("node"));
        program.arguments().forEach(argument -> command.add(argument.replace(NodeProgram.DIRECTORY, temp.toString())));
        // A small heap lets a small input show whether a script holds all of it.
        command.replaceAll(word -> word.startsWith("--max-old-space-size=") ? "--max-old-space-size=48" : word);
        return RunResult.builder()
                .outcome(RunOutcome.COMPLETED)
                .steps(List.of(StepResult.builder().exitCode(0).build()))
                .stdout(Repo.exec(temp.resolve("work"), command))
                .enforcement(EnforcementReport.builder()
                        .backend("host")
                        .profile(IsolationProfile.RESTRICTED)
                        .build())
                .build();
    }

    @Override
    public Set<String> executables() {
        return Set.of();
    }

    @Override
    public Set<String> changedPaths() {
        return Set.of();
    }

    @Override
    public Observation observe(NodeProgram program) {
        throw new UnsupportedOperationException("a tree's code never runs on the host");
    }

    @Override
    public void attach(String name, byte[] content) {
        throw new UnsupportedOperationException();
    }
}
