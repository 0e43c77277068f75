package dev.behaviorlock.npm.registry;

import dev.behaviorlock.npm.manifest.NpmJson;
import dev.behaviorlock.npm.tree.Versions;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A registry's list of a package's releases, with its {@code versions}, {@code dist-tags} and {@code time}. */
public record Packument(String name, Map<String, Object> document) {

    /** Returns the fields of each release by its version. */
    public Map<String, Object> releases() {
        return NpmJson.object(document, "versions");
    }

    /** Returns one release, or null. */
    public @Nullable Release release(String version) {
        Object fields = releases().get(version);
        return fields == null ? null : new Release(name, version, NpmJson.object(fields));
    }

    /** Returns the version tagged as the latest or, if that is gone, the highest. */
    public Optional<String> latest() {
        String tagged = NpmJson.string(document, "dist-tags", "latest");
        return releases().containsKey(tagged)
                ? Optional.of(tagged)
                : releases().keySet().stream().max(Versions::compare);
    }

    /** Returns the versions from lowest to highest. */
    public List<String> versions() {
        return releases().keySet().stream().sorted(Versions::compare).toList();
    }
}
