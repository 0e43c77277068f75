package dev.behaviorlock.npm.review;

import dev.behaviorlock.api.profile.InstalledPackage;
import dev.behaviorlock.api.value.JsonField;
import dev.behaviorlock.npm.tree.Platforms;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What a verified tarball says of itself. A kept review stores it, and the last three fields came with later releases.
 *
 * @param integrity the digest that its bytes have
 * @param packages the package, then those that it bundles
 * @param bundled the names of the dependencies that come inside it
 * @param dependencies the names that it requires and does not declare as bundled
 * @param shrinkwrap its npm-shrinkwrap.json, or empty
 */
record TarballFacts(
        String integrity,
        List<InstalledPackage> packages,
        List<String> os,
        List<String> cpu,
        List<String> libc,
        List<String> peers,
        List<String> bundled,
        @JsonField(omitIfEmpty = true) List<String> dependencies,
        @JsonField(omitIfEmpty = true) List<String> optionalDependencies,
        @JsonField(omitIfEmpty = true) String shrinkwrap) {

    Platforms platforms() {
        return new Platforms(os, cpu, libc);
    }

    boolean hasScript() {
        return packages.stream().anyMatch(installed -> !installed.scripts().isEmpty());
    }

    /** Whether a package lies at this path within it. */
    boolean holds(String path) {
        String directory = packages.get(0).directory() + "/" + path;
        return packages.stream().anyMatch(installed -> installed.directory().equals(directory));
    }

    Set<String> owners() {
        return packages.stream().map(InstalledPackage::name).collect(Collectors.toSet());
    }
}
