package dev.behaviorlock.engine.cache;

import dev.behaviorlock.api.Digest;
import dev.behaviorlock.api.profile.Capture;
import dev.behaviorlock.common.concurrent.Futures;
import dev.behaviorlock.common.files.AtomicFile;
import dev.behaviorlock.common.files.FileException;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.evidence.ProfileStore;
import dev.behaviorlock.evidence.StoredProfile;
import dev.behaviorlock.evidence.codec.CaptureJson;
import dev.behaviorlock.trace.TraceNormalizer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Evidence of complete runs, under {@code KEY/ENTRY/}. Each run writes an entry of its own and marks it when it is whole,
 * so processes share the cache without locks. Findings are never stored: an entry is replayed each time it is used.
 */
public final class ObservationCache implements AutoCloseable {
    private static final String PROFILE = "profile.json";
    /** No run or reader holds an entry for this long. */
    private static final Duration SUPERSEDED_AFTER = Duration.ofHours(6);

    private final Path root;
    private final boolean reuse;
    private final ProfileStore store = new ProfileStore(new TraceNormalizer());
    private final Set<Path> unpublished = ConcurrentHashMap.newKeySet();

    /** An entry that verifies. */
    public record Found(StoredProfile stored, Path profileFile) {}

    /** @param reuse false when entries are written but never found */
    public ObservationCache(Path cacheDirectory, boolean reuse) {
        this.root = cacheDirectory.resolve(CacheEntries.OBSERVATIONS);
        this.reuse = reuse;
    }

    /** Returns the newest entry that verifies and was made under this very plan. Damaged ones are removed. */
    public Optional<Found> find(Capture plan, String variant) {
        if (!reuse) {
            return Optional.empty();
        }
        for (CacheEntries.Entry found : CacheEntries.in(directory(plan, variant))) {
            Path entry = found.path();
            if (Files.exists(entry.resolve(CacheEntries.COMPLETE))) {
                CacheLease.markUsed(entry);
                Optional<StoredProfile> stored = verified(entry, plan);
                if (stored.isPresent()) {
                    return Optional.of(new Found(stored.get(), entry.resolve(PROFILE)));
                }
                found.remove();
            }
        }
        return Optional.empty();
    }

    private Optional<StoredProfile> verified(Path entry, Capture plan) {
        return Futures.unlessItFails(() -> store.read(entry.resolve(PROFILE)))
                .filter(stored -> stored.profile().isComplete()
                        && follows(stored.profile().capture(), plan));
    }

    private static boolean follows(Capture capture, Capture plan) {
        Capture beforeRun = capture.toBuilder()
                .enforcement(Optional.empty())
                .symlinks(Map.of())
                .steps(List.of())
                .survivors(List.of())
                .denials(List.of())
                .gaps(plan.gaps())
                .build();
        return beforeRun.equals(plan) && capture.gaps().containsAll(plan.gaps());
    }

    /** Returns the profile file of a new entry, which no one finds until it is published. */
    public Path begin(Capture plan, String variant) {
        Path directory = directory(plan, variant);
        Path entry = FileException.attempt("write the cache in", directory, () -> CacheEntries.create(directory));
        Path file = entry.resolve(PROFILE);
        unpublished.add(file);
        return file;
    }

    /** Lets later runs find an entry. */
    public void publish(Path profileFile) {
        Path entry = parent(profileFile);
        AtomicFile.writePrivate(entry.resolve(CacheEntries.COMPLETE), new byte[0]);
        unpublished.remove(profileFile);
        Instant limit = Instant.now().minus(SUPERSEDED_AFTER);
        CacheEntries.in(parent(entry)).stream()
                .filter(other -> other.time().isBefore(limit))
                .forEach(CacheEntries.Entry::remove);
    }

    /** Removes an entry unless it was published. */
    public void release(Path profileFile) {
        if (unpublished.remove(profileFile)) {
            new CacheEntries.Entry(parent(profileFile), Instant.now()).remove();
        }
    }

    @Override
    public void close() {
        List.copyOf(unpublished).forEach(this::release);
    }

    private Path directory(Capture plan, String variant) {
        return root.resolve(
                Digest.of(Json.canonical(List.of(CaptureJson.of(plan.subject()), CaptureJson.of(plan), variant)))
                        .hex());
    }

    private static Path parent(Path path) {
        return Objects.requireNonNull(path.getParent());
    }
}
