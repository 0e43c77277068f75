package dev.behaviorlock.report;

import dev.behaviorlock.api.Digest;
import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.api.profile.Sequence;
import dev.behaviorlock.api.value.JsonField;
import java.util.List;
import java.util.Optional;

/** A sequence in the JSON report. Schema 3.1.0 does not give the index of its comparison. */
record SequenceJson(
        String id,
        String scope,
        @JsonField(name = "package") String owner,
        Phase phase,
        Optional<Integer> comparison,
        List<String> behaviorIds) {
    static SequenceJson of(Sequence sequence, Phase phase, int comparison) {
        return new SequenceJson(
                "sequence:" + sequence.id(),
                "process-lineage-observed-order",
                sequence.owner(),
                phase,
                Optional.of(comparison),
                sequence.behaviorIds().stream()
                        .map(id -> BehaviorJson.ID_PREFIX + id)
                        .toList());
    }

    Sequence toSequence() {
        List<Digest> ids = behaviorIds.stream()
                .map(each -> Digest.parse(each.replace(BehaviorJson.ID_PREFIX, "")))
                .toList();
        return new Sequence(owner, ids);
    }
}
