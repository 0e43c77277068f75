package dev.behaviorlock.npm.review;

import dev.behaviorlock.api.Notice;
import dev.behaviorlock.api.NoticeKind;
import dev.behaviorlock.api.hash.Sha256;
import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.common.json.JsonValue;
import dev.behaviorlock.evidence.codec.CaptureJson;
import dev.behaviorlock.npm.tree.LockedPackage;
import dev.behaviorlock.npm.tree.LockedTree;
import dev.behaviorlock.npm.tree.Platforms;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The directory in which a review keeps every answer that its observer gave: {@code review.json}, and a profile with
 * its evidence for each observation. It holds no finding. Whoever reads it reviews again, from these answers.
 */
final class KeptReview {
    static final String INDEX = "review.json";
    static final String KIND = "behaviorlock-review";
    static final int VERSION = 1;
    /** Why the review ended before every question had its answer. */
    static final String STOPPED = "stopped";

    static final String EVERY_TARBALL = "everyTarball";
    static final String ERROR = "error";
    static final String FAILURE_REASON = "failureReason";

    private KeptReview() {}

    /** An address depends on the reader's registry, so it is part of the key only where no digest is. */
    static String key(LockedPackage locked) {
        String pin =
                locked.integrity() != null ? locked.integrity() : Objects.requireNonNullElse(locked.resolved(), "");
        return (locked.name() + "@" + locked.version() + " " + pin).strip() + (locked.plugin() ? " plugin" : "");
    }

    static String key(LockedTree tree, Phase phase, @Nullable OtherVersion counterpart) {
        List<String> fields = new ArrayList<>(List.of(phase.id(), tree.subject()));
        tree.packages().forEach((location, locked) -> fields.addAll(List.of(location, key(locked))));
        tree.gaps().stream().map(KeptReview::spelling).sorted().forEach(fields::add);
        if (counterpart != null) {
            fields.addAll(List.of(counterpart.role().name(), key(counterpart.locked())));
        }
        return Sha256.ofFields(fields).hex().substring(0, 32);
    }

    /** Stored keys are digests of these exact words, so they must never change. Nobody reads them. */
    private static String spelling(Notice gap) {
        String template = Map.of(
                        NoticeKind.DEPENDENCY_NOT_FROM_REGISTRY.id(),
                        "%s, a dependency of %s, does not come from the registry and was left out.",
                        NoticeKind.DEPENDENCY_NOT_IN_LOCKFILE.id(),
                        "%s, a dependency of %s, is not in the lockfile and was left out.",
                        NoticeKind.VERSION_CYCLE.id(),
                        "%s is in a cycle of versions, and a deep copy of it gets another %s.",
                        NoticeKind.PATCH_NOT_APPLIED.id(),
                        "The project's patch of %s was not applied.",
                        NoticeKind.DEPENDENCY_UNOBSERVABLE.id(),
                        "%s is known to be unobservable, and was left out.")
                .get(gap.id());
        return template == null
                ? gap.toString()
                : template.formatted(gap.arguments().values().toArray());
    }

    static Path profile(Path directory, String key) {
        return directory.resolve(key + ".profile.json");
    }

    static Map<String, Object> json(TarballFacts facts) {
        return Json.object(
                "integrity", facts.integrity(),
                "packages", facts.packages().stream().map(CaptureJson::of).toList(),
                "os", facts.platforms().os(),
                "cpu", facts.platforms().cpu(),
                "libc", facts.platforms().libc(),
                "peers", facts.peers(),
                "bundled", facts.bundled(),
                "dependencies", facts.dependencies(),
                "optionalDependencies", facts.optionalDependencies(),
                "shrinkwrap", facts.shrinkwrap());
    }

    static TarballFacts facts(JsonValue json) {
        return new TarballFacts(
                json.get("integrity").asString(),
                json.get("packages").items().stream()
                        .map(CaptureJson::installedPackage)
                        .toList(),
                new Platforms(
                        json.get("os").asStrings(),
                        json.get("cpu").asStrings(),
                        json.get("libc").asStrings()),
                json.get("peers").asStrings(),
                json.get("bundled").asStrings(),
                json.find("dependencies").map(JsonValue::asStrings).orElse(List.of()),
                json.find("optionalDependencies").map(JsonValue::asStrings).orElse(List.of()),
                json.find("shrinkwrap").map(JsonValue::asString).orElse(""));
    }
}
