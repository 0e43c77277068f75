package dev.behaviorlock.quarantine;

import dev.behaviorlock.api.Digest;
import dev.behaviorlock.api.isolation.Limits;
import dev.behaviorlock.api.isolation.Toolchain;
import dev.behaviorlock.api.profile.ArtifactInfo;
import dev.behaviorlock.evidence.StoredProfile;
import dev.behaviorlock.quarantine.operation.Bounds;
import dev.behaviorlock.quarantine.operation.Outcome;
import dev.behaviorlock.quarantine.operation.Reason;
import dev.behaviorlock.quarantine.operation.Status;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.immutables.value.Value;

/** The JSON of a result, as docs/quarantine.md describes it. An {@code Object} is read as a plain JSON value. */
@Value.Builder
record StoredResult(
        String schema,
        String operation,
        Status status,
        List<Reason> reasons,
        String summary,
        Optional<String> repository,
        Optional<String> base,
        Optional<String> head,
        Optional<String> patchSha256,
        Optional<String> fileSha256,
        Object inputs,
        Object details,
        Optional<Object> report,
        Optional<Map<String, String>> options,
        Optional<Bounds> bounds,
        Optional<Limits> limits,
        Optional<String> network,
        Optional<String> fileAccess,
        Optional<String> failOn,
        Optional<Toolchain> toolchain,
        List<Object> runs,
        Map<String, AttachedFile> artifacts,
        Map<String, AttachedProfile> profiles) {
    static final String SCHEMA = "behaviorlock.quarantine-result/1";

    record AttachedFile(long size, Digest digest) {
        AttachedFile(byte[] content) {
            this(content.length, Digest.of(content));
        }
    }

    /** Names a profile by its evidence, from which any release derives it again. */
    record AttachedProfile(Optional<Digest> tree, Map<String, Digest> evidence) {
        AttachedProfile(StoredProfile stored) {
            this(
                    stored.profile().subject().lockDigest(),
                    stored.profile().artifacts().stream()
                            .collect(Collectors.toMap(
                                    ArtifactInfo::name, ArtifactInfo::digest, (a, b) -> b, TreeMap::new)));
        }
    }

    StoredResult {
        Status derived = Outcome.builder().reasons(reasons).build().status();
        if (!schema.equals(SCHEMA)) {
            throw new IllegalArgumentException("its schema must be " + SCHEMA);
        } else if (status != derived) {
            throw new IllegalArgumentException("its status must be " + derived.id() + ", as its reasons say");
        } else if (!Stream.concat(artifacts.keySet().stream(), profiles.keySet().stream())
                .allMatch(ResultFiles.NAME.asMatchPredicate())) {
            // Another name could lead out of the result's directory.
            throw new IllegalArgumentException(
                    "each artifact and profile must have a name that matches " + ResultFiles.NAME);
        }
        Stream.concat(patchSha256.stream(), fileSha256.stream()).forEach(StoredResult::digest);
    }

    ResultBinding binding() {
        return new ResultBinding(
                Optional.of(operation),
                repository,
                base,
                head,
                patchSha256.map(StoredResult::digest),
                fileSha256.map(StoredResult::digest));
    }

    private static Digest digest(String hex) {
        return Digest.parse("sha256:" + hex);
    }

    static final class Builder extends StoredResultBuilder {}
}
