package dev.behaviorlock.cli;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.npm.PackageRef;
import dev.behaviorlock.npm.VersionPair;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

final class BatchVerb extends Verb {
    @Parameters(paramLabel = "FILE")
    Path file = Path.of("");

    @Mixin
    BatchOptions batch = new BatchOptions();

    @Override
    int run(Console console) {
        List<VersionPair> pairs = VersionPair.read(file);
        List<PackageRef> analyzed = pairs.stream()
                .flatMap(pair -> Stream.of(pair.older(), pair.newer()))
                .flatMap(BatchVerb::parsed)
                .toList();
        return batch.run(console, analyzed, lock -> pairs);
    }

    private static Stream<PackageRef> parsed(String text) {
        try {
            return Stream.of(PackageRef.parse(text));
        } catch (BehaviorLockException e) {
            // The batch gives this pair its own line with the cause.
            return Stream.empty();
        }
    }
}
