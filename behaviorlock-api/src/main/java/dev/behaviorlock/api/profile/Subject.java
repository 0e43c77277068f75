package dev.behaviorlock.api.profile;

import dev.behaviorlock.api.Digest;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import org.immutables.value.Value;

/**
 * What a profile is about.
 *
 * @param ecosystem the purl type; by default {@code npm}
 * @param name the name, with its scope; for Maven {@code group:artifact}
 * @param version the exact version
 * @param integrity the tarball's subresource integrity, such as {@code sha512-...}
 * @param lockDigest the digest of the dependency tree that was installed with it
 */
@Value.Builder
public record Subject(
        String ecosystem, String name, String version, Optional<String> integrity, Optional<Digest> lockDigest) {

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder().ecosystem("npm");
    }

    /** Returns a builder that holds these values. */
    public Builder toBuilder() {
        return new Builder().copyOf(this);
    }

    /** Returns the package URL, such as {@code pkg:npm/%40scope/name@1.0.0}. */
    public String purl() {
        String path = ecosystem.equals("maven") ? name.replace(':', '/') : name;
        return "pkg:" + ecosystem + "/" + encode(path).replace("%2F", "/") + "@" + encode(version);
    }

    private static String encode(String part) {
        return URLEncoder.encode(part, StandardCharsets.UTF_8)
                .replace("+", "%20")
                .replace("%7E", "~");
    }

    @Override
    public String toString() {
        return name + "@" + version;
    }

    /** Builds a {@link Subject}. */
    public static final class Builder extends SubjectBuilder {
        Builder() {}
    }
}
