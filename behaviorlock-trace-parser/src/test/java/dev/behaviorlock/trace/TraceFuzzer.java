package dev.behaviorlock.trace;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.profile.Artifact;
import dev.behaviorlock.api.profile.Evidence;
import dev.behaviorlock.api.profile.Profile;
import java.io.ByteArrayInputStream;
import java.util.Map;
import java.util.Optional;

/** Jazzer's target, which a property runs too: any bytes give a result or our own error. */
public final class TraceFuzzer {
    private TraceFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) {
        try (TraceReader reader = TraceReader.of(new ByteArrayInputStream(data), "input")) {
            for (Optional<SystemCall> call = reader.next(); call.isPresent(); call = reader.next()) {
                call.get().arguments().forEach(TraceFuzzer::visit);
            }
        } catch (BehaviorLockException refused) {
            requireInput(refused, "input");
        }
        Evidence evidence = Traces.suppliedEvidence(Artifact.of(data)).toBuilder()
                .decoys(Map.of("D", "credentials"))
                .build();
        Profile profile;
        try {
            profile = Traces.NORMALIZER.normalize(evidence);
        } catch (BehaviorLockException refused) {
            requireInput(refused, "trace");
            return;
        }
        var lines = profile.behaviors().stream()
                .flatMap(b -> b.evidence().stream())
                .distinct()
                .toList();
        if (Traces.NORMALIZER.excerpts(evidence, lines).size() != lines.size()) {
            throw new AssertionError("a behavior names a line that is not there");
        }
    }

    private static void requireInput(BehaviorLockException error, String name) {
        if (!error.getMessage().contains(name)) {
            throw new AssertionError("the error does not name its input", error);
        }
    }

    private static void visit(Argument argument) {
        if ((argument.annotation().isPresent() && !argument.toString().contains("<"))
                || argument.string().isPresent() != argument.bytes().isPresent()
                || (argument.isCut() && argument.toString().isEmpty())) {
            throw new AssertionError("inconsistent: " + argument.name() + argument.annotation() + argument.number());
        }
        argument.elements().forEach(TraceFuzzer::visit);
    }
}
