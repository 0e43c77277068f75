package dev.behaviorlock.api.report;

import dev.behaviorlock.api.FailureReason;
import dev.behaviorlock.api.Notice;
import java.util.List;
import java.util.Optional;
import org.immutables.value.Value;

/**
 * One package that a review accounts for.
 *
 * @param name its resolved name
 * @param from the old version; empty for a package that was added
 * @param to the new version; empty for a package that was removed
 * @param status what was done about it
 * @param skipReason why it was skipped; empty for any other status
 * @param failureReason why it failed; empty for any other status, and in a report of a release that gave no reason
 * @param details more on why it was skipped or failed, or why an unchanged version was observed
 * @param cached whether every observation of it came from the cache
 * @param location its lockfile entry
 * @param dependencyPath the names from a direct dependency down to this package, both included; empty when that is not known
 * @param development whether only development dependencies lead to it; empty when that is not known
 */
@Value.Builder
public record PackageChange(
        String name,
        Optional<String> from,
        Optional<String> to,
        ChangeStatus status,
        Optional<SkipReason> skipReason,
        Optional<FailureReason> failureReason,
        List<Notice> details,
        boolean cached,
        Optional<SourceLocation> location,
        List<String> dependencyPath,
        Optional<Boolean> development) {
    public PackageChange {
        details = List.copyOf(details);
        dependencyPath = List.copyOf(dependencyPath);
        if ((status == ChangeStatus.SKIPPED) != skipReason.isPresent()) {
            throw new IllegalArgumentException(name + " needs a skip reason if it was skipped, and only then");
        }
        if (status != ChangeStatus.FAILED && failureReason.isPresent()) {
            throw new IllegalArgumentException(name + " did not fail, so it cannot have a failure reason");
        }
    }

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder().cached(false);
    }

    /** Returns a builder that holds these values. */
    public Builder toBuilder() {
        return new Builder().copyOf(this);
    }

    /** Builds a {@link PackageChange}. */
    public static final class Builder extends PackageChangeBuilder {
        Builder() {}
    }
}
