package dev.behaviorlock.npm.registry;

import dev.behaviorlock.api.report.Publication;
import dev.behaviorlock.npm.manifest.NpmJson;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Who published each version of a package, and when. Only the full list of versions has {@code time} and {@code _npmUser},
 * and many mirrors leave them out.
 */
record ReleaseHistory(Map<String, Object> document) {
    Set<String> versions() {
        return NpmJson.object(document, "versions").keySet();
    }

    Publication of(String name, String from, String to) {
        Optional<String> publisher = publisher(to);
        boolean trusted = NpmJson.at(document, "versions", to, "_npmUser", "trustedPublisher") instanceof Map;
        List<String> earlierPublishers = time(to).stream()
                .flatMap(published -> versions().stream()
                        .filter(version ->
                                time(version).filter(published::isAfter).isPresent()))
                .flatMap(version -> publisher(version).stream())
                .toList();
        // A registry that names no publisher and no attestation may have dropped both.
        boolean knowsProvenance = publisher.isPresent() || versions().stream().anyMatch(this::hasProvenance);
        return new Publication(
                name,
                from,
                to,
                time(to),
                publisher,
                trusted,
                knowsProvenance ? Optional.of(hasProvenance(to)) : Optional.empty(),
                publisher.isPresent()
                        && !trusted
                        && !earlierPublishers.isEmpty()
                        && !earlierPublishers.contains(publisher.get()),
                hasProvenance(from) && !hasProvenance(to));
    }

    private Optional<String> publisher(String version) {
        return Optional.of(NpmJson.string(document, "versions", version, "_npmUser", "name"))
                .filter(name -> !name.isBlank());
    }

    private boolean hasProvenance(String version) {
        return NpmJson.at(document, "versions", version, "dist", "attestations", "provenance") instanceof Map;
    }

    private Optional<Instant> time(String version) {
        try {
            return Optional.of(Instant.parse(NpmJson.string(document, "time", version)));
        } catch (DateTimeParseException e) {
            return Optional.empty();
        }
    }
}
