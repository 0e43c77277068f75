package dev.behaviorlock.evidence;

import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.profile.Profile;
import dev.behaviorlock.api.text.Printable;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.common.json.JsonDifference;
import dev.behaviorlock.common.json.JsonValue;
import dev.behaviorlock.evidence.VerificationException.Reason;
import dev.behaviorlock.evidence.codec.CaptureJson;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Says how a profile's file differs from what its evidence gives. */
final class ProfileDifference {
    private static final int NAMED = 3;
    private static final int SHOWN = 200;

    static void requireNone(String label, JsonValue document, Map<String, Object> expected, Profile derived) {
        Optional<String> first = JsonDifference.first(document, expected);
        if (first.isPresent()) {
            String behaviors = behaviors(document.get("behaviors"), derived);
            throw mismatch(label, behaviors.isEmpty() ? first.get() : behaviors);
        }
    }

    /** Checks the fields that no normalizer has a say in. */
    static void requireSameCapture(String label, JsonValue document, Map<String, Object> expected) {
        document.only(expected.keySet().toArray(String[]::new));
        Map<String, Object> subject = Json.members((Record) Objects.requireNonNull(expected.get("subject")));
        String purl = document.get("subject").get("purl").asString();
        subject.replace("purl", CaptureJson.currentSpelling(purl), purl);
        for (String field : List.of("subject", "capture", "artifacts")) {
            Optional<String> first =
                    JsonDifference.first(document.get(field), field.equals("subject") ? subject : expected.get(field));
            if (first.isPresent()) {
                throw mismatch(label, first.get());
            }
        }
    }

    private static String behaviors(JsonValue listed, Profile derived) {
        Set<List<String>> stored = new LinkedHashSet<>();
        for (JsonValue behavior : listed.items()) {
            List<String> identity = new ArrayList<>();
            for (String field : List.of("package", "type", "operation", "target")) {
                identity.add(behavior.get(field).asString());
            }
            identity.addAll(behavior.get("arguments").asStrings());
            stored.add(identity);
        }
        Set<List<String>> missing = new LinkedHashSet<>();
        for (Behavior behavior : derived.behaviors()) {
            List<String> identity = new ArrayList<>(
                    List.of(behavior.owner(), behavior.type().id(), behavior.operation(), behavior.target()));
            identity.addAll(behavior.arguments());
            if (!stored.remove(identity)) {
                missing.add(identity);
            }
        }
        List<String> parts = new ArrayList<>();
        if (!missing.isEmpty()) {
            parts.add("it leaves out " + describe(missing));
        }
        if (!stored.isEmpty()) {
            parts.add("the evidence does not show " + describe(stored));
        }
        return String.join("; ", parts);
    }

    private static String describe(Set<List<String>> identities) {
        return Printable.some(
                identities.stream().map(ProfileDifference::describe).toList(), NAMED);
    }

    private static String describe(List<String> identity) {
        String act = String.join(" ", identity.subList(1, identity.size()));
        return "[" + Printable.cut(act, SHOWN) + " by " + Printable.cut(identity.get(0), SHOWN) + "]";
    }

    private static VerificationException mismatch(String label, String difference) {
        return new VerificationException(
                Reason.REPLAY_MISMATCH,
                label + " is not what its evidence gives: " + difference + ". Restore the profile, or capture again");
    }
}
