package dev.behaviorlock.report;

import dev.behaviorlock.api.Notice;
import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.api.profile.Profile;
import dev.behaviorlock.api.report.Comparison;
import dev.behaviorlock.api.report.Finding;
import dev.behaviorlock.api.report.Receipt;
import dev.behaviorlock.api.value.JsonField;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.common.json.JsonValue;
import dev.behaviorlock.common.json.NoticeJson;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;

/**
 * A comparison in the JSON report, without its findings, behaviors and sequences, which the report lists for all at once.
 *
 * @param limitations {@code notices} in words
 * @param receipt the fields of a {@link Receipt}, with {@code leftOut} in words and as {@code notices}
 */
record ComparisonJson(
        Phase phase,
        boolean complete,
        @JsonField(nullIfEmpty = true) Optional<ProfileJson> baseline,
        Optional<Boolean> baselineSkipped,
        ProfileJson candidate,
        List<String> limitations,
        Optional<List<Notice>> notices,
        Optional<Object> receipt,
        Optional<String> baselineResult,
        Optional<String> candidateResult) {
    static ComparisonJson of(Comparison comparison) {
        return new ComparisonJson(
                comparison.phase(),
                comparison.isComplete(),
                comparison.baseline().map(old -> ProfileJson.of(old, comparison.baselineVerification())),
                Optional.of(comparison.baselineSkipped()),
                ProfileJson.of(comparison.candidate(), comparison.candidateVerification()),
                NoticeWording.texts(comparison.limitations()),
                Optional.of(comparison.limitations()),
                comparison.receipt().map(ComparisonJson::writeReceipt),
                comparison.baselineResult(),
                comparison.candidateResult());
    }

    private static Object writeReceipt(Receipt receipt) {
        Map<String, Object> json = Json.members(receipt);
        json.put("leftOut", NoticeWording.texts(receipt.leftOut()));
        json.put("notices", receipt.leftOut());
        return json;
    }

    private static Receipt readReceipt(JsonValue json) {
        Receipt receipt = json.toIgnoringUnknown(Receipt.class);
        List<Notice> leftOut = json.find("notices").map(NoticeJson::readAll).orElse(receipt.leftOut());
        return receipt.toBuilder().leftOut(leftOut).build();
    }

    /** Starts the comparison, to which the report adds its findings, behaviors and sequences. */
    Comparison.Builder toBuilder() {
        return Comparison.builder()
                .baseline(baseline.map(old -> old.toProfile(phase)))
                .candidate(candidate.toProfile(phase))
                .baselineVerification(baseline.flatMap(ProfileJson::verification))
                .candidateVerification(candidate.verification())
                .limitations(NoticeJson.orSentences(notices, limitations))
                .receipt(receipt.map(JsonValue.class::cast).map(ComparisonJson::readReceipt))
                .baselineResult(baselineResult)
                .candidateResult(candidateResult)
                .baselineSkipped(baselineSkipped.orElse(false));
    }

    /** Gives each side's profile those of its behaviors that the report lists. */
    static Comparison withBehaviors(Comparison read) {
        List<Behavior> added = read.added().stream().map(Finding::behavior).toList();
        List<Behavior> both = read.unchanged().stream().map(Finding::behavior).toList();
        BiFunction<Profile, List<Behavior>, Profile> with = (side, own) ->
                side.toBuilder().behaviors(own).addAllBehaviors(both).build();
        return read.toBuilder()
                .baseline(read.baseline().map(old -> with.apply(old, read.removed())))
                .candidate(with.apply(read.candidate(), added))
                .build();
    }
}
