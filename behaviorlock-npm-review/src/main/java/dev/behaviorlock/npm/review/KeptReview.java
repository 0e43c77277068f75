package dev.behaviorlock.npm.review;

import dev.behaviorlock.api.FailureReason;
import dev.behaviorlock.api.Notice;
import dev.behaviorlock.api.NoticeKind;
import dev.behaviorlock.api.io.Sha256;
import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.api.report.Publication;
import dev.behaviorlock.api.value.JsonField;
import dev.behaviorlock.npm.tree.LockedPackage;
import dev.behaviorlock.npm.tree.LockedTree;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The directory in which a review keeps every answer that its observer gave: {@code review.json}, and a profile with
 * its evidence for each observation. It holds no finding. Whoever reads it reviews again, from these answers.
 */
final class KeptReview {
    static final String INDEX = "review.json";
    static final String KIND = "behaviorlock-review";
    static final int VERSION = 2;

    /**
     * The index.
     *
     * @param everyTarball in version 1, whether it is of the second release and not of the first
     * @param tarballs by key, {@link TarballFacts} or a {@link KeptFailure}
     * @param observations by key, a {@link KeptObservation} or a {@link KeptFailure}
     * @param stopped why the review ended before every question had its answer
     */
    record Index(
            String kind,
            int version,
            String base,
            String head,
            InstallPlatform host,
            @JsonField(omitIfEmpty = true) boolean everyTarball,
            Map<String, Object> tarballs,
            Map<String, Object> observations,
            @JsonField(omitIfEmpty = true) List<Publication> publications,
            Optional<String> stopped) {
        ReviewGeneration generation() {
            if (version == VERSION) {
                return ReviewGeneration.CURRENT;
            }
            return everyTarball ? ReviewGeneration.EVERY_TARBALL : ReviewGeneration.LOCKFILE_ONLY;
        }
    }

    record KeptObservation(String subject, boolean cached) {}

    record KeptFailure(String error, Optional<FailureReason> failureReason) {}

    /** An address depends on the reader's registry, so it is part of the key only where no digest is. */
    static String key(LockedPackage locked) {
        String pin =
                locked.integrity() != null ? locked.integrity() : Objects.requireNonNullElse(locked.resolved(), "");
        return (locked.name() + "@" + locked.version() + " " + pin).strip() + (locked.plugin() ? " plugin" : "");
    }

    static String key(LockedTree tree, Phase phase, @Nullable OtherVersion otherVersion) {
        List<String> fields = new ArrayList<>(List.of(phase.id(), tree.subject()));
        tree.packages().forEach((location, locked) -> fields.addAll(List.of(location, key(locked))));
        tree.dependents().forEach(dependent -> fields.add(key(dependent)));
        tree.gaps().stream().map(KeptReview::spelling).sorted().forEach(fields::add);
        if (otherVersion != null) {
            fields.addAll(List.of(otherVersion.role().name(), key(otherVersion.locked())));
        }
        return Sha256.ofFields(fields).hex().substring(0, 32);
    }

    /** Stored keys are digests of these exact words, so they must never change. Arguments come sorted by name. */
    private static String spelling(Notice gap) {
        String template = Map.of(
                        NoticeKind.DEPENDENCY_NOT_FROM_REGISTRY.id(),
                        "%s, a dependency of %s, does not come from the registry and was left out.",
                        NoticeKind.DEPENDENCY_NOT_IN_LOCKFILE.id(),
                        "%s, a dependency of %s, is not in the lockfile and was left out.",
                        NoticeKind.VERSION_CYCLE.id(),
                        "%2$s is in a cycle of versions, and a deep copy of it gets another %1$s.",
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
}
