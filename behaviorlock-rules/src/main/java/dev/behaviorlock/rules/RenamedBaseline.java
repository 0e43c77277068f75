package dev.behaviorlock.rules;

import dev.behaviorlock.api.Digest;
import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.profile.Profile;
import dev.behaviorlock.api.profile.Sequence;
import dev.behaviorlock.api.profile.Signal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The old side with its subject under the candidate's name, so that a fork is compared with its origin. */
final class RenamedBaseline {
    private final Profile profile;
    private final String name;
    private final List<Behavior> behaviors = new ArrayList<>();
    private final Map<Digest, Digest> renamedIds = new HashMap<>();

    RenamedBaseline(Profile profile, String name) {
        this.profile = profile;
        this.name = name;
        for (Behavior behavior : profile.behaviors()) {
            Behavior renamed =
                    behavior.toBuilder().owner(owner(behavior.owner())).build();
            behaviors.add(renamed);
            renamedIds.put(behavior.id(), renamed.id());
        }
    }

    Profile profile() {
        return profile;
    }

    String owner(String oldOwner) {
        return oldOwner.equals(profile.subject().name()) ? name : oldOwner;
    }

    List<Behavior> behaviors() {
        return behaviors;
    }

    /** Returns what the other side lacks. A cooperative signal can be withheld, so its absence shows nothing. */
    List<Behavior> without(ObservedRun now) {
        return profile.behaviors().stream()
                .filter(old ->
                        old.signal() != Signal.COOPERATIVE && !now.has(renamedIds.getOrDefault(old.id(), old.id())))
                .toList();
    }

    List<Sequence> sequencesOnlyIn(Profile candidate) {
        Set<List<Digest>> known = profile.sequences().stream().map(this::ids).collect(Collectors.toSet());
        return candidate.sequences().stream()
                .filter(sequence -> !known.contains(sequence.behaviorIds()))
                .toList();
    }

    List<Sequence> sequencesMissingFrom(Profile candidate) {
        Set<List<Digest>> kept =
                candidate.sequences().stream().map(Sequence::behaviorIds).collect(Collectors.toSet());
        return profile.sequences().stream()
                .filter(sequence -> !kept.contains(ids(sequence)))
                .toList();
    }

    private List<Digest> ids(Sequence sequence) {
        return sequence.behaviorIds().stream()
                .map(id -> renamedIds.getOrDefault(id, id))
                .toList();
    }
}
