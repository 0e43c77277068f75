package dev.behaviorlock.api.profile;

import dev.behaviorlock.api.value.JsonField;
import dev.behaviorlock.api.value.Sorted;
import java.util.Map;
import java.util.Optional;
import org.immutables.value.Value;

/**
 * One package of the observed tree, as its own tarball describes it.
 *
 * @param name its resolved name, never an alias
 * @param version its version
 * @param integrity its tarball's subresource integrity
 * @param directory its absolute directory in the sandbox
 * @param origin where it came from: {@code registry}, {@code tarball}, {@code directory} or {@code bundled}
 * @param scripts the commands of its install scripts by event, an implied {@code node-gyp rebuild} included
 * @param implicitGyp whether its install script is implied by a {@code binding.gyp}
 * @param bins its commands by name, each with a path inside the package
 * @param externalSources the specifiers of its dependencies outside the registry, by name
 * @param metadataMismatches by manifest field, how the registry's metadata differs from the tarball
 * @param disputedEntries by the entry's name, how another package manager reads an entry of its tarball differently
 *     from npm
 */
@Value.Builder
public record InstalledPackage(
        String name,
        String version,
        Optional<String> integrity,
        String directory,
        String origin,
        Map<String, String> scripts,
        boolean implicitGyp,
        Map<String, String> bins,
        Map<String, String> externalSources,
        Map<String, String> metadataMismatches,
        @JsonField(omitIfEmpty = true) Map<String, String> disputedEntries) {

    public InstalledPackage {
        scripts = Sorted.copyOf(scripts);
        bins = Sorted.copyOf(bins);
        externalSources = Sorted.copyOf(externalSources);
        metadataMismatches = Sorted.copyOf(metadataMismatches);
        disputedEntries = Sorted.copyOf(disputedEntries);
    }

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder().origin("registry").implicitGyp(false);
    }

    /** Returns a builder that holds these values. */
    public Builder toBuilder() {
        return new Builder().copyOf(this);
    }

    /** Builds an {@link InstalledPackage}. */
    public static final class Builder extends InstalledPackageBuilder {
        Builder() {}
    }
}
