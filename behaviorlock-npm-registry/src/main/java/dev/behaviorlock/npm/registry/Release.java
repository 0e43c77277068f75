package dev.behaviorlock.npm.registry;

import dev.behaviorlock.api.value.JsonField;
import dev.behaviorlock.npm.manifest.Manifest;
import dev.behaviorlock.npm.manifest.NpmJson;
import dev.behaviorlock.npm.tarball.Integrity;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a registry says about one version, cut down to what resolving, fetching and comparing need.
 *
 * @param name the name that was asked for, whatever the fields claim
 */
public record Release(
        String name,
        String version,
        @JsonField(untyped = true) Map<String, Object> fields) {
    /** Returns the metadata as a manifest. Scripts that run are never taken from it. */
    public Manifest metadata() {
        return new Manifest(fields);
    }

    /** Returns the tarball's integrity, or null when the registry gives none that can be checked. */
    public @Nullable Integrity integrity() {
        String integrity = NpmJson.string(fields, "dist", "integrity");
        return integrity.isEmpty()
                ? Integrity.ofShasum(NpmJson.string(fields, "dist", "shasum"))
                : Integrity.parse(integrity);
    }

    /** Returns the tarball's address as the registry gives it, or nothing. */
    public String tarball() {
        return NpmJson.string(fields, "dist", "tarball");
    }

    /** Whether its tarball pins its dependencies in an npm-shrinkwrap.json. */
    public boolean hasShrinkwrap() {
        return NpmJson.isTrue(fields, "_hasShrinkwrap");
    }

    /** Returns {@code name@version}. */
    public String label() {
        return name + "@" + version;
    }
}
